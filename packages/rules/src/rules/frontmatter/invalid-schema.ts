import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { schemasOf } from "../../schemas/configured.ts";
import { schemaConfig } from "../../schemas/examples.ts";

const FILE = anyFile("rules/a.md", "title: Indexes");

export const rule: Rule = {
  id: "frontmatter/invalid-schema",
  severity: "error",
  summary: "Each schema in the configuration can be read and used.",
  explanation:
    "Otherwise its files would pass unchecked. A `$ref` must point within the schema, since nothing is fetched. " +
    "A glob that matches no file is a warning.",
  examples: {
    failing: [
      { files: { ...schemaConfig("{required: title}"), ...FILE } },
      { files: { ...schemaConfig("{requried: [title]}"), ...FILE } },
      { files: { ...schemaConfig("{properties: {order: {type: int}}}"), ...FILE } },
      { files: { ...schemaConfig('{properties: {title: {pattern: "("}}}'), ...FILE } },
      { files: { ...schemaConfig('{$ref: "other.json"}'), ...FILE } },
      { files: { ...schemaConfig("rule.json"), ...FILE } },
      { files: { ...schemaConfig("rule.json"), ...FILE, "rule.json": "{" } },
      { files: schemaConfig("{required: [title]}") },
    ],
    passing: [
      { files: { ...schemaConfig("{required: [title]}"), ...FILE } },
      { files: { ...schemaConfig("./rule.json"), ...FILE, "rule.json": '{"required": ["title"], "x-owner": "ops"}' } },
    ],
  },
  checkRepo: (repo) => schemasOf(repo).flatMap(({ faults }) => faults),
};
