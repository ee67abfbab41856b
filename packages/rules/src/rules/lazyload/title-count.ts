import { inCardFiles } from "../../lazyload/card-file.ts";
import { BODY, cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/title-count",
  severity: "warning",
  summary: "A card file has exactly one top-level heading.",
  explanation:
    "The title names the topic, and the sections that cards route to sit below it. Headings in code or in quotations do not count.",
  examples: {
    failing: [cardExample({ body: BODY.replace("# Rollback\n\n", "") }), cardExample({ body: `${BODY}\n\n# Notes` })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    const [first, second, ...others] = file.blocks.filter((block) => block.type === "heading" && block.depth === 1);
    if (!first)
      yield {
        at: { line: file.blocks[0]?.lines[0] ?? 1, column: 1 },
        message: "The body has no top-level heading, and should have one.",
        hint: 'Put "# Title" after the frontmatter.',
      };
    if (second)
      yield {
        at: { line: second.lines[0], column: 1 },
        message: `The body has ${others.length + 2} top-level headings, and should have one.`,
        hint: 'Start the sections with "##". If this is a template, put it in a code block.',
      };
  }),
};
