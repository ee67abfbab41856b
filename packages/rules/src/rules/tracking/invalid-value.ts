import { isRecord } from "@skillpress/model/collections";
import { isDeclaredExtra, protocolKeys } from "../../protocol/extensions.ts";
import { trackedFile } from "../../protocol/header-examples.ts";
import { trackedFields } from "../../protocol/tracked.ts";
import type { Rule } from "../../rule.ts";

const TEXT_KEYS = new Set(["repo", "branch", "title", "source"]);

export const rule: Rule = {
  id: "tracking/invalid-value",
  severity: "warning",
  summary: "`repo`, `branch`, `title` and `source` are text, and any further tag is a single value or a list.",
  explanation:
    "A tracked document may carry tags of its own, such as `status` or `owner`, without declaring them. A mapping is not a tag, and must be declared as an extra key.",
  examples: {
    failing: [
      { files: trackedFile({ review: "{ by: platform }" }) },
      { files: trackedFile({ branch: "[main, next]" }) },
    ],
    passing: [
      { files: trackedFile({ status: "open", owners: "[platform, payments]" }) },
      { files: trackedFile({ review: "{ by: platform }" }), options: { allowExtra: ["review"] } },
    ],
  },
  *checkFile(file, repo) {
    for (const key of trackedFields(file, repo, Object.keys(file.data))) {
      const value = file.data[key];
      if (typeof value !== "object") continue;
      if (TEXT_KEYS.has(key)) {
        yield {
          at: file.header.at(key),
          message: `\`${key}\` is a ${Array.isArray(value) ? "list" : "mapping"}, where text was expected.`,
          hint: "Give it one value, in quotes if that starts with a bracket.",
        };
      } else if (isRecord(value) && file.role !== "atom") {
        if (protocolKeys(file, repo).has(key) || isDeclaredExtra(key, file, repo)) continue;
        yield {
          at: file.header.at(key),
          message: `The tag \`${key}\` is a mapping, where a single value or a list was expected.`,
          hint: `Flatten it, or allow it with \`--allow-extra ${key}\`.`,
        };
      }
    }
  },
};
