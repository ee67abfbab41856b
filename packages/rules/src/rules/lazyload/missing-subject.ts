import { FILE_START } from "@skillpress/model/diagnostic";
import { skillFile } from "../../example-files.ts";
import { subjectOf } from "../../lazyload/card-file.ts";
import { cardExample, referenceExample } from "../../lazyload/example-cards.ts";
import { activeExtensions } from "../../protocol/extensions.ts";
import type { Rule } from "../../rule.ts";

const PLAIN_REFERENCE = { ...skillFile(), "skills/deploy/references/rollback.md": "# Rollback\n" };

export const rule: Rule = {
  id: "lazyload/missing-subject",
  severity: "error",
  summary: "A card file has a `subject`.",
  explanation:
    "An agent chooses files by their subjects, so it never opens one that has none. With `--expect-extension lazyload`, every reference of a skill needs one.",
  examples: {
    failing: [referenceExample("index: []"), { files: PLAIN_REFERENCE, options: { expectExtensions: ["lazyload"] } }],
    passing: [cardExample(), { files: PLAIN_REFERENCE }],
  },
  *checkFile(file, repo) {
    const isUnreadable = !file.frontmatter && file.readingFaults.some(({ rule }) => rule.startsWith("frontmatter/"));
    if (isUnreadable || subjectOf(file) || !activeExtensions(file, repo).has("lazyload")) return;
    yield {
      at: FILE_START,
      message: 'The file has no "subject", which the lazyload extension requires.',
      hint: 'Add subject: "the topic; keywords for each section" to its frontmatter, in 30 to 50 words.',
    };
  },
};
