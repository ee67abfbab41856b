import { FILE_START } from "@skillpress/model/diagnostic";
import { listWords } from "@skillpress/model/text";
import { anyFile } from "../../example-files.ts";
import { TRACKING_KEYS } from "../../protocol/extensions.ts";
import { trackedFile } from "../../protocol/header-examples.ts";
import { trackedFields } from "../../protocol/tracked.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "tracking/missing-timestamp",
  severity: "warning",
  summary: "A tracked document has `created_at` and `updated_at`.",
  explanation: "The git fields date the code that the document describes. These two date the document itself.",
  examples: {
    failing: [{ files: trackedFile({ updated_at: undefined }) }],
    passing: [{ files: trackedFile() }, { files: anyFile("notes/plan.md", "repo: billing") }],
  },
  *checkFile(file, repo) {
    if (trackedFields(file, repo, TRACKING_KEYS).length === 0) return;
    const missing = ["created_at", "updated_at"].filter((key) => !file.data[key]).map((key) => `\`${key}\``);
    if (missing.length === 0) return;
    yield {
      at: FILE_START,
      message: `The tracked document has no ${listWords(missing, "or")}.`,
      hint: "Give the times of its first and latest writing in UTC, like 2026-03-01T09:00:00Z.",
    };
  },
};
