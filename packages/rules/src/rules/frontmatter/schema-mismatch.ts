import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { schemasOf } from "../../schemas/configured.ts";
import { schemaConfig } from "../../schemas/examples.ts";

const CONFIG = schemaConfig(
  "{required: [title], properties: {order: {type: integer, minimum: 1}, since: {type: string}}}",
);

export const rule: Rule = {
  id: "frontmatter/schema-mismatch",
  severity: "error",
  summary: "Frontmatter fits the JSON Schema that the configuration gives for its file.",
  explanation:
    "The schemas are those under `schemas` in skillpress.yaml. A number without quotes passes as a number, or " +
    "as the text that was typed. A file without frontmatter has no keys.",
  examples: {
    failing: [
      { files: { ...CONFIG, ...anyFile("rules/a.md", "title: Indexes\norder: 0") } },
      { files: { ...CONFIG, ...anyFile("rules/a.md", 'title: Indexes\norder: "1"') } },
      { files: { ...CONFIG, "rules/a.md": "Text.\n" } },
      { files: { ...CONFIG, ...anyFile("rules/a.md", "title: a\ntitle: b") } },
    ],
    passing: [
      { files: { ...CONFIG, ...anyFile("rules/a.md", "title: Indexes\norder: 1\nsince: 1.10") } },
      { files: { ...CONFIG, "notes/a.md": "Text.\n" } },
    ],
  },
  checkRepo: (repo) => schemasOf(repo).flatMap(({ mismatches }) => mismatches),
};
