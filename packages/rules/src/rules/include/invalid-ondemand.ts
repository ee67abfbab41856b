import { partOf, textOf } from "@skillpress/compiler/markdown";
import { isRecord } from "@skillpress/model/collections";
import { skillFile } from "../../example-files.ts";
import { activeExtensions } from "../../protocol/extensions.ts";
import { manifestFiles, TRIGGERS } from "../../protocol/header-examples.ts";
import { ondemandEntries } from "../../protocol/include-headers.ts";
import type { Rule } from "../../rule.ts";

const ENTRY = `name: deploy\n${TRIGGERS}`;
const SHAPE = "Start each entry with `- name: SKILL`, and copy that skill's `triggers` under it.";

export const rule: Rule = {
  id: "include/invalid-ondemand",
  severity: "error",
  summary: "`ondemand` is a list with one entry for a skill, and each entry has a `name` and a `triggers` mapping.",
  explanation:
    "A loader reads an entry in place of the skill's own header. Without these two it cannot load the skill.",
  examples: {
    failing: [
      { files: manifestFiles("name: deploy") },
      { files: manifestFiles("deploy") },
      { files: skillFile(`${TRIGGERS}\nondemand: true`) },
      { files: skillFile(`${TRIGGERS}\nondemand:\n${"  - { name: a, triggers: { request: a } }\n".repeat(2)}`) },
    ],
    passing: [{ files: manifestFiles(ENTRY) }, { files: skillFile("ondemand: true") }],
  },
  *checkFile(file, repo) {
    if (!Array.isArray(file.data.ondemand ?? []) && activeExtensions(file, repo).has("include"))
      yield { at: file.header.at("ondemand"), message: "`ondemand` is not a list of entries.", hint: SHAPE };
    const seen = new Set<string>();
    for (const entry of ondemandEntries(file, repo)) {
      const name = textOf(partOf(entry, "name").value);
      const at = entry.at();
      if (!name) yield { at, message: "The `ondemand` entry has no `name`.", hint: SHAPE };
      else if (seen.has(name)) yield { at, message: `\`ondemand\` lists "${name}" twice.`, hint: "Keep one entry." };
      else if (!isRecord(partOf(entry, "triggers").value))
        yield { at, message: `The entry for "${name}" has no \`triggers\` mapping.`, hint: SHAPE };
      if (name) seen.add(name);
    }
  },
};
