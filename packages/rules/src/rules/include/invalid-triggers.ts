import { partOf } from "@skillpress/compiler/markdown";
import { isRecord } from "@skillpress/model/collections";
import { parseTriggers } from "@skillpress/model/triggers";
import { skillFile } from "../../example-files.ts";
import { manifestFiles } from "../../protocol/header-examples.ts";
import { includeHeaders } from "../../protocol/include-headers.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "include/invalid-triggers",
  severity: "error",
  summary:
    "`triggers` holds only `always`, `files`, `request`, `any`, `all` and `reason`, each with its kind of value.",
  explanation:
    "A condition that a loader cannot read never fires. `any` and `all` are mappings, and may nest. A header with only a `reason` is allowed: it says that the skill never loads by itself. `ondemand` entries follow the same grammar.",
  examples: {
    failing: [
      { files: skillFile("triggers:\n  requests: deploy") },
      { files: skillFile("triggers:\n  any:\n    - request: deploy") },
      { files: skillFile("triggers: {}") },
      { files: manifestFiles("name: deploy\ntriggers:\n  files: [a, b]") },
    ],
    passing: [
      { files: skillFile("triggers:\n  all:\n    files: test -f Dockerfile\n    request: deploy") },
      { files: skillFile("triggers:\n  reason: Only other skills load it.") },
      { files: skillFile("triggers: [deploy, release]") },
    ],
  },
  *checkFile(file, repo) {
    for (const header of includeHeaders(file, repo)) {
      const { value, at } = partOf(header, "triggers");
      if (!isRecord(value)) continue;
      if (Object.keys(value).length === 0) {
        const hint = "Add a condition, or a `reason` that says why the skill never loads by itself.";
        yield { at: at(), message: "`triggers` is empty, where a condition was expected.", hint };
      }
      for (const { path, message, hint } of parseTriggers(value).faults) yield { at: at(...path), message, hint };
    }
  },
};
