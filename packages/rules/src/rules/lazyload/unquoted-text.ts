import { plural } from "@skillpress/model/text";
import { cardsOf, inCardFiles, proseFields, terseFields } from "../../lazyload/card-file.ts";
import { cardExample, referenceExample, SUBJECT } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/unquoted-text",
  severity: "warning",
  summary: "`subject` and the sentences of a card are in double quotes.",
  explanation:
    "The protocol's readers pick these fields out line by line, and unquoted prose breaks as soon as it gains a colon or a `#`. This is reported once for each file. Anchors need no quotes.",
  examples: {
    failing: [referenceExample(`subject: ${SUBJECT}`)],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    const fields = [...terseFields(file), ...cardsOf(file).flatMap(proseFields)];
    const repaired = new Set(file.frontmatter?.repairs.map(({ line }) => line));
    const [first, ...others] = fields
      .filter(({ text, path, at }) => {
        const node = file.frontmatter?.document.getIn(path, true) as { type?: string } | undefined;
        return text !== "" && node?.type !== "QUOTE_DOUBLE" && node !== undefined && !repaired.has(at.line);
      })
      .sort((a, b) => a.at.line - b.at.line);
    if (!first) return;
    const more = others.length > 0 ? ` The same goes for ${plural(others.length, "more field")} in this file.` : "";
    yield {
      at: first.at,
      message: `"${first.key}" should be one sentence in double quotes.${more}`,
      hint: `Write ${first.key}: "…", with semicolons between criteria.`,
    };
  }),
};
