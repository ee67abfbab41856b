import { trackedFile } from "../../protocol/header-examples.ts";
import { trackedFields } from "../../protocol/tracked.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "tracking/invalid-hash",
  severity: "error",
  summary: "`commit` is a hash of 7 characters, and `stale_since` is one too, or `unknown`.",
  explanation:
    "Readers compare these with git's short hash as text. A hash that YAML would take for a number, such as `0123456` or `12e4567`, is read as it was typed and needs no quotes.",
  examples: {
    failing: [
      { files: trackedFile({ commit: "HEAD" }) },
      { files: trackedFile({ commit: "4f2a9c1".padEnd(40, "0") }) },
      { files: trackedFile({ stale_since: "2026-03-05" }) },
    ],
    passing: [
      { files: trackedFile({ stale_since: "unknown" }) },
      { files: trackedFile({ commit: "0123456", stale_since: "12e4567" }) },
    ],
  },
  *checkFile(file, repo) {
    for (const key of trackedFields(file, repo, ["commit", "stale_since"])) {
      const value = file.data[key];
      const text = typeof value === "string" ? value : "";
      if (/^[\da-f]{7}$/i.test(text) || (key === "stale_since" && text === "unknown")) continue;
      const source =
        key === "commit"
          ? "Use what `git rev-parse --short=7 HEAD` prints."
          : "Name the first commit that made the document stale, or write `unknown`.";
      yield {
        at: file.header.at(key),
        message: `\`${key}\` is ${JSON.stringify(value)}, not a commit hash of 7 characters.`,
        hint: /^[\da-f]{8,}$/i.test(text) ? `Shorten it to ${text.slice(0, 7)}.` : source,
      };
    }
  },
};
