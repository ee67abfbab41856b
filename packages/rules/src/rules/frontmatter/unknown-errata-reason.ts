import { didYouMean } from "@skillpress/model/suggest";
import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const REASONS = [
  ...["over_cap", "multi_h1", "zero_headings", "setext", "skipped_level", "preamble_semantic"],
  ...["dup_chain", "dup_anchor", "empty_slug", "heading_markup", "nonlatin_heading", "numbered_heading"],
  ...["no_frontmatter", "bad_frontmatter", "invalid_schema", "title_mismatch"],
];

export const rule: Rule = {
  id: "frontmatter/unknown-errata-reason",
  severity: "warning",
  summary: "Each reason in `errata` is one that the protocol defines.",
  explanation: `A misspelt reason is never repaired, because writers must leave alone the reasons that they do not know. Other standards may add reasons, so \`--fix\` changes none. The protocol's are ${REASONS.map((reason) => `\`${reason}\``).join(", ")}.`,
  examples: {
    failing: [{ files: anyFile("notes/plan.md", "errata: [multi-h1]") }],
    passing: [{ files: anyFile("notes/plan.md", "errata: [multi_h1]") }],
  },
  *checkFile({ data: { errata }, header }) {
    for (const [index, reason] of Array.isArray(errata) ? errata.entries() : []) {
      if (typeof reason !== "string" || REASONS.includes(reason)) continue;
      yield {
        at: header.at("errata", index),
        message: `"${reason}" is not one of the protocol's reasons for \`errata\`.`,
        hint: didYouMean(reason, REASONS) ?? "If another standard defines it, keep it and turn this rule off.",
      };
    }
  },
};
