import { isRecord } from "@skillpress/model/collections";
import { skillFile } from "../../example-files.ts";
import { activeExtensions } from "../../protocol/extensions.ts";
import { TRIGGERS } from "../../protocol/header-examples.ts";
import { hasUnreadableHeader } from "../../protocol/unreadable.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "include/missing-triggers",
  severity: "error",
  summary: "Where `include` is expected, every skill has a `triggers` mapping.",
  explanation:
    "A loader decides from `triggers` alone, so it never loads a skill that has none. Without `--expect-extension include`, such a skill is an ordinary one and is left alone.",
  examples: {
    failing: [
      { files: skillFile(), options: { expectExtensions: ["include"] } },
      { files: skillFile("triggers: [deploy, release]"), options: { expectExtensions: ["include"] } },
    ],
    passing: [
      { files: skillFile(TRIGGERS), options: { expectExtensions: ["include"] } },
      { files: skillFile("triggers: [deploy, release]") },
    ],
  },
  *checkFile(file, repo) {
    if (isRecord(file.data.triggers) || hasUnreadableHeader(file)) return;
    if (!activeExtensions(file, repo).has("include")) return;
    yield {
      at: file.header.at("triggers"),
      message: `The skill's \`triggers\` is ${"triggers" in file.data ? "not a mapping" : "missing"}, and the include extension expects a mapping of conditions.`,
      hint: 'Write `triggers:` and under it a condition, such as `request: "deploy, release"`.',
    };
  },
};
