import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "frontmatter/invalid-errata",
  severity: "warning",
  summary: "`errata` is a list of reasons, in brackets that open on the key's line.",
  explanation:
    "Documents that need repair are found by searching for lines that start with `errata: [`. Any other form hides the document from that search.",
  examples: {
    failing: [
      { files: anyFile("notes/plan.md", "errata:\n  - multi_h1") },
      { files: anyFile("notes/plan.md", "errata: multi_h1") },
      { files: anyFile("notes/plan.md", "errata: [{ reason: multi_h1 }]") },
    ],
    passing: [
      { files: anyFile("notes/plan.md", "errata: [multi_h1, setext]") },
      { files: anyFile("notes/plan.md", "errata: []") },
    ],
  },
  *checkFile({ data: { errata }, frontmatter, lines }) {
    if (!frontmatter || errata === undefined || errata === null) return;
    const at = frontmatter.locateKey("errata");
    const isList = Array.isArray(errata) && errata.every((reason) => typeof reason === "string");
    if (isList && lines.at(at.line).startsWith("errata: [")) return;
    yield {
      at,
      message: isList
        ? "The list does not open with `errata: [`, so a search for documents to repair misses it."
        : "`errata` is not a list of reasons.",
      hint: `Write \`errata: [${isList ? errata.join(", ") : "first_reason, second_reason"}]\`.`,
    };
  },
};
