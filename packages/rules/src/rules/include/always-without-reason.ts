import { isTrue, partOf, textOf } from "@skillpress/compiler/markdown";
import { skillFile } from "../../example-files.ts";
import { includeHeaders } from "../../protocol/include-headers.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "include/always-without-reason",
  severity: "error",
  summary: "`always: true` directly under `triggers` has a `reason` beside it.",
  explanation:
    "Such a skill costs context in every task, so the protocol asks its author to say why. An `always` inside `any` or `all` needs none, and an `ondemand` entry may leave the reason to its skill.",
  examples: {
    failing: [
      { files: skillFile("triggers:\n  always: true") },
      { files: skillFile("triggers:\n  always: true\nreason: Any task may end in a release.") },
    ],
    passing: [
      { files: skillFile("triggers:\n  always: true\n  reason: Any task may end in a release.") },
      { files: skillFile("triggers:\n  all:\n    always: true\n    request: deploy") },
    ],
  },
  *checkFile(file, repo) {
    const [header] = includeHeaders(file, repo);
    if (!header) return;
    const triggers = partOf(header, "triggers");
    if (!isTrue(partOf(triggers, "always").value) || textOf(partOf(triggers, "reason").value)) return;
    yield {
      at: triggers.at("always"),
      message: "The skill loads for every task, and has no `reason` beside `always`.",
      hint: "Add `reason:` under `triggers`, and say why every task needs the skill.",
    };
  },
};
