import { HOSTS } from "@skillpress/model/hosts/table";
import { didYouMean, nearest } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import { eventsFile, geminiFile, pluginFile } from "../../manifests/examples.ts";
import { FORMATS } from "../../manifests/formats/table.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { member, pairsOf, placeOf, quoted, rewrite, sourceOf } from "../../manifests/json-file.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "hook/unknown-event",
  severity: "warning",
  summary: "Hooks are listed under events that their host has.",
  explanation:
    "Those under any other name never run. Each host has its own names, and case counts. In a file that several " +
    "hosts read, an event of any of them passes.",
  examples: {
    failing: [
      { files: { ...pluginFile(), ...eventsFile({ preToolUse: [] }) }, fixed: eventsFile({ PreToolUse: [] }) },
      { files: { ...geminiFile(), ...eventsFile({ PreToolUse: [] }) } },
      { files: pluginFile({ hooks: { hooks: { Stop: [] } } }), fixed: pluginFile({ hooks: { Stop: [] } }) },
    ],
    passing: [
      { files: { ...pluginFile(), ...eventsFile({ PreToolUse: [] }) } },
      { files: { ...pluginFile(), ...geminiFile(), ...eventsFile({ PreToolUse: [], BeforeTool: [] }) } },
    ],
  },
  *checkRepo(repo) {
    for (const { file, node, object, host, readers } of valuesOf(repo)) {
      const pairs = object?.isEvents ? pairsOf(node) : [];
      for (const { name, key, value } of pairs) {
        if (readers.some((reader) => FORMATS[reader].events.includes(name))) continue;
        const { events } = FORMATS[host];
        const report = {
          ...placeOf(file, key),
          message: `${HOSTS[host].name} has no event ${quoted(name)}, so these hooks never run.`,
        };
        if (name === "hooks") {
          const fix = pairs.length === 1 && value.type === "object" ? rewrite(node, sourceOf(file, value)) : undefined;
          yield { ...report, hint: 'Put the events directly under the outer "hooks".', fix };
          continue;
        }
        const meant = nearest(name.replace(/[-_]/g, ""), events, 0);
        yield {
          ...report,
          hint: didYouMean(name, events) ?? `The events are ${listWords(events, "and")}.`,
          fix: meant && !member(node, meant) ? rewrite(key, `"${meant}"`) : undefined,
        };
      }
    }
  },
};
