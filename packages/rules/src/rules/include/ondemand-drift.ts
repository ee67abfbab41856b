import { isTrue, type Located, partOf, wordsOf } from "@skillpress/compiler/markdown";
import { manifestFiles, TRIGGERS } from "../../protocol/header-examples.ts";
import { conditionsOf, firstFew, listedSkills } from "../../protocol/ondemand.ts";
import type { Rule } from "../../rule.ts";

const BOTH = "files: test -f Dockerfile, request: deploy";

export const rule: Rule = {
  id: "include/ondemand-drift",
  severity: "warning",
  summary: "An `ondemand` entry agrees with the header of its skill.",
  explanation:
    "A loader reads the entry and not the skill's header, so an edit to only one of them changes nothing or the wrong thing. The entry is a compressed copy: it may shorten the description, and leave out `reason`, `requires` and `version`. It may not add a condition or a requirement, swap `all` and `any`, or differ in `runtime`. Order and letter case do not count.",
  examples: {
    failing: [
      { files: manifestFiles("name: deploy\ntriggers:\n  request: deploy, publish") },
      { files: manifestFiles(`name: deploy\n${TRIGGERS}`, `${TRIGGERS}\nruntime: true`) },
      { files: manifestFiles(`name: deploy\ntriggers: { ${BOTH} }`, `triggers: { all: { ${BOTH} } }`) },
      { files: manifestFiles(`name: deploy\n${TRIGGERS}\nrequires: [rare]`) },
    ],
    passing: [
      { files: manifestFiles("name: deploy\ndescription: Ships.\ntriggers:\n  any:\n    request: Release, deploy") },
      { files: manifestFiles("name: deploy\ntriggers:\n  request: deploy", `${TRIGGERS}\nrequires: [rare]`) },
    ],
  },
  *checkFile(file, repo) {
    for (const { entry, name, skill } of listedSkills(file, repo)) {
      if (!skill?.frontmatter) continue;
      for (const [key, difference] of differences(entry, skill.header)) {
        yield {
          at: entry.at(key),
          message: `The entry for "${name}" ${difference}.`,
          hint: `Make \`${key}\` the same here and in ${skill.path}.`,
          related: [{ file: skill.path, ...skill.header.at(key), message: "The skill's own header." }],
        };
      }
    }
  },
};

function* differences(entry: Located, header: Located): Generator<[key: string, difference: string]> {
  const [copy, own] = [conditionsOf(entry), conditionsOf(header)];
  if (copy && own) {
    const added = [...copy.all].filter((label) => !own.all.has(label));
    if (added.length > 0) yield ["triggers", `fires on ${firstFew(added)}, which the skill does not`];
    const moved = [...copy.all].filter(
      (label) => own.all.has(label) && copy.sufficient.has(label) !== own.sufficient.has(label),
    );
    if (moved.length > 0)
      yield ["triggers", `differs from the skill on whether ${firstFew(moved)} is enough alone, or needs \`all\``];
  }

  const isRuntime = isTrue(partOf(entry, "runtime").value);
  // A skill without triggers leaves it to the entry to say when it loads.
  if (own && isRuntime !== isTrue(partOf(header, "runtime").value))
    yield [
      "runtime",
      `${isRuntime ? "has" : "lacks"} \`runtime: true\`, which the skill ${isRuntime ? "lacks" : "has"}`,
    ];

  const required = new Set(wordsOf(partOf(header, "requires").value));
  const extra = wordsOf(partOf(entry, "requires").value).filter((name) => !required.has(name));
  if (extra.length > 0) yield ["requires", `requires ${firstFew(extra)}, which the skill does not`];
}
