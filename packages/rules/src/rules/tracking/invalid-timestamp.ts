import { anyFile } from "../../example-files.ts";
import { trackedFile } from "../../protocol/header-examples.ts";
import { TIMESTAMP_KEYS, trackedFields, utcTime } from "../../protocol/tracked.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "tracking/invalid-timestamp",
  severity: "error",
  summary: "`committed_at`, `created_at` and `updated_at` are real times in ISO 8601, in UTC, and end in `Z`.",
  explanation:
    "Stamps in several zones or forms do not compare as text. `updated_at` may not be earlier than `created_at`. Nothing is compared with the clock or with git.",
  examples: {
    failing: [
      { files: trackedFile({ committed_at: "2026-02-27T13:15:42+02:00" }) },
      { files: trackedFile({ created_at: "2026-02-30T09:00:00Z" }) },
      { files: trackedFile({ created_at: "2026-03-01" }) },
      { files: trackedFile({ updated_at: "2025-03-04T17:30:00Z" }) },
    ],
    passing: [
      { files: trackedFile() },
      { files: trackedFile({ updated_at: '"2026-03-01T09:00:00.250Z"' }) },
      { files: anyFile("notes/plan.md", "repo: billing\ncreated_at: yesterday") },
    ],
  },
  *checkFile(file, repo) {
    const { data, header } = file;
    for (const key of trackedFields(file, repo, TIMESTAMP_KEYS)) {
      const time = utcTime(data[key]);
      if (time === undefined) {
        yield {
          at: header.at(key),
          message: `\`${key}\` is ${JSON.stringify(data[key])}, not a real time in UTC that ends in Z.`,
          hint: "Convert it to UTC, and write it like 2026-03-01T09:00:00Z.",
        };
      } else if (key === "updated_at" && time < (utcTime(data.created_at) ?? time)) {
        yield {
          at: header.at(key),
          message: `\`updated_at\` is ${data.updated_at}, before the document was created at ${data.created_at}.`,
          hint: "Set `updated_at` to the time of the latest edit.",
        };
      }
    }
  },
};
