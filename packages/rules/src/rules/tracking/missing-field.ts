import { FILE_START } from "@skillpress/model/diagnostic";
import { listWords } from "@skillpress/model/text";
import { anyFile, skillFile } from "../../example-files.ts";
import { activeExtensions } from "../../protocol/extensions.ts";
import { trackedFile } from "../../protocol/header-examples.ts";
import { hasUnreadableHeader } from "../../protocol/unreadable.ts";
import type { Rule } from "../../rule.ts";

const SOURCES = {
  repo: "the repository's name, or `generic`",
  branch: "what `git rev-parse --abbrev-ref HEAD` prints",
  commit: "what `git rev-parse --short=7 HEAD` prints",
  committed_at: "that commit's time in UTC",
};

export const rule: Rule = {
  id: "tracking/missing-field",
  severity: "error",
  summary: "A tracked document has all of `repo`, `branch`, `commit` and `committed_at`.",
  explanation:
    "With part of the set, a reader cannot tell whether the document is stale. Ordinary notes have a `repo` or `branch` too, so these count only under `--expect-extension tracking`, or once a document of the repo has `committed_at` or `stale_since` beside another tracking key.",
  examples: {
    failing: [
      { files: trackedFile({ commit: undefined }) },
      { files: trackedFile({ branch: "" }) },
      { files: anyFile("notes/plan.md", "branch: main"), options: { expectExtensions: ["tracking"] } },
      { files: { "notes/plan.md": "# Plan\n" }, options: { expectExtensions: ["tracking"] } },
      { files: { ...trackedFile(), ...anyFile("notes/plan.md", "branch: main") } },
    ],
    passing: [
      { files: trackedFile() },
      { files: anyFile("notes/plan.md", "repo: acme/billing\nbranch: main\ncommit: v2") },
      {
        files: { ...skillFile("branch: main"), "README.md": "# Skills\n" },
        options: { expectExtensions: ["tracking"] },
      },
    ],
  },
  *checkFile(file, repo) {
    if (!activeExtensions(file, repo).has("tracking") || hasUnreadableHeader(file)) return;
    const missing = Object.entries(SOURCES).filter(([key]) => (file.data[key] ?? "") === "");
    if (missing.length === 0) return;
    const keys = missing.map(([key]) => `\`${key}\``);
    yield {
      at: FILE_START,
      message: `The document has no ${listWords(keys, "or")}, which the tracking extension requires.`,
      hint: `Set ${missing.map(([key, source]) => `\`${key}\` to ${source}`).join("; ")}.`,
    };
  },
};
