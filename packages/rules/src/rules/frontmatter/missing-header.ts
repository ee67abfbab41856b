import { FILE_START } from "@skillpress/model/diagnostic";
import { skillFile } from "../../example-files.ts";
import { activeExtensions } from "../../protocol/extensions.ts";
import { hasUnreadableHeader } from "../../protocol/unreadable.ts";
import type { Rule } from "../../rule.ts";

const files = { ...skillFile(), "skills/deploy/references/steps.md": "# Steps\n" };

export const rule: Rule = {
  id: "frontmatter/missing-header",
  severity: "error",
  summary: "Where `lazyload` is expected, every reference of a skill has frontmatter.",
  explanation:
    "An agent routes by `subject` and `index`, so it never reaches a reference without them. Without `--expect-extension lazyload`, plain references are left alone.",
  examples: {
    failing: [{ files, options: { expectExtensions: ["lazyload"] } }],
    passing: [{ files }, { files, options: { expectExtensions: ["tracking"] } }],
  },
  *checkFile(file, repo) {
    if (file.frontmatter || hasUnreadableHeader(file) || !activeExtensions(file, repo).has("lazyload")) return;
    yield {
      at: FILE_START,
      message: "The reference has no frontmatter, and the lazyload extension expects `subject` and `index`.",
      hint: "Add a `subject`, and a card in `index` for each section.",
    };
  },
};
