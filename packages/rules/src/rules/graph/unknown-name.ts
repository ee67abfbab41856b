import { Names, type Spelling } from "@skillpress/compiler/mentions";
import { withoutExtension } from "@skillpress/compiler/repo";
import { once, uniqueBy } from "@skillpress/model/collections";
import { shortlist } from "@skillpress/model/shortlist";
import { didYouMean } from "@skillpress/model/suggest";
import { agentFile, pluginFile, skillFile } from "../../example-files.ts";
import { findMissingCalls, nounFor, written } from "../../names/calls.ts";
import { leftOutNames } from "../../names/left-out.ts";
import { hintAtNamesakes } from "../../names/namesakes.ts";
import type { Example, Rule } from "../../rule.ts";

function saying(body: string, others: Example["files"] = {}): Example {
  return { files: { ...skillFile("", body), ...skillFile("", "Lint it.", "lint-code"), ...others } };
}

export const rule: Rule = {
  id: "graph/unknown-name",
  severity: "warning",
  summary: "A skill, agent or command that a text calls on exists.",
  explanation:
    "An agent that is sent to a name that does not exist skips the step or makes it up. Only what can be nothing but " +
    'a name counts: `plugin:name` with a plugin of this repo, a `subagent_type`, "the `x` skill" and "run `/x`". ' +
    "What a host has built in, placeholders, examples, drafts, installed packs, and what the sentence says may not " +
    "be installed are left alone. A name is reported once in each file.",
  examples: {
    failing: [
      saying("First use the `lint-cod` skill."),
      saying("Use ops:lint before you ship.", pluginFile("ops")),
      saying('```\nTask(subagent_type="reveiwer")\n```', agentFile()),
      saying("Then run `/announce`."),
      saying("先使用 `lint-cod` 技能。"),
    ],
    passing: [
      saying("First use the `lint-code` skill, then ops:lint-code.", pluginFile("ops")),
      saying('Start one with `subagent_type: "general-purpose"`, then run `/compact`.'),
      saying("Use elsewhere:lint, then `npm run ops:lint`.", pluginFile("ops")),
      saying("Write ops:skill-name, or name it, e.g. the `tidy-up` skill.", pluginFile("ops")),
      saying("If it is installed, use the `tidy-up` skill."),
      saying("Start a `read-only` agent, and fetch `/health`."),
      saying("Use the `tidy-up` skill.", skillFile("draft: true", "Tidy.", "tidy-up")),
      saying("Start the `critic` agent.", { "skills/deploy/references/critic.md": "Find faults.\n" }),
      saying("<!-- skillpress-disable-next-line graph/inferred-edge -->\nUse the `tidy-up` skill."),
    ],
  },
  *checkRepo({ graph, corpus, files }) {
    const names = new Names(graph.files, graph.symbols.packName);
    const leftOut = leftOutNames(corpus);
    const stems = new Set(corpus.names().map((name) => withoutExtension(name).toLowerCase()));
    const known = names.all();
    const suggest = once((name: string) => didYouMean(name, shortlist(name, known)));
    for (const file of graph.files) {
      const { path } = file.unit;
      const exists = (name: string, spelling: Spelling): boolean => {
        if (leftOut.has(name) || graph.isInstalled(name)) return true;
        if (spelling.plugin) return names.resolve(name, { ...spelling, role: undefined }, file) !== undefined;
        // An agent may be a prompt in a file. Some hosts put a plugin's name and a hyphen before that of its agent.
        const parts = name.split("-");
        const isPrefixed = (_: string, at: number): boolean =>
          names.hasPlugin(parts.slice(0, at).join("-")) && names.has(parts.slice(at).join("-"));
        return names.has(name) || (!spelling.runs && stems.has(name)) || parts.some(isPrefixed);
      };
      const text = files.get(path)?.lines.text ?? "";
      const calls = findMissingCalls(text, { exists, hasPlugin: (plugin) => names.hasPlugin(plugin) });
      for (const call of uniqueBy(calls, ({ plugin, name }) => `${plugin}:${name}`)) {
        const { name, plugin, role, at } = call;
        const nearest = hintAtNamesakes(name, names) ?? suggest(name);
        yield {
          file: path,
          at,
          message: `${plugin ? `The plugin ${plugin}` : "This repo"} has no ${nounFor(role)} "${written(call)}".`,
          hint:
            nearest ??
            "Add it or remove the mention. If it comes from elsewhere, say what to do when it is not installed.",
        };
      }
    }
  },
};
