export function schemaConfig(schema: string): Record<string, string> {
  return { "skillpress.yaml": `schemas:\n  "rules/*.md": ${schema}\n` };
}
