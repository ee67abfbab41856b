/** Builders for the small repos in rules' examples. `yaml` is further frontmatter, without a last line end. */

function markdown(yaml: string[], body: string): string {
  return `---\n${yaml.filter(Boolean).join("\n")}\n---\n\n${body}\n`;
}

export function skillFile(yaml = "", body = "Ship it.", name = "deploy"): Record<string, string> {
  const head = [`name: ${name}`, "description: Ships a release. Use when asked to deploy.", yaml];
  return { [`skills/${name}/SKILL.md`]: markdown(head, body) };
}

export function agentFile(yaml = "", body = "Review the change."): Record<string, string> {
  return { ".claude/agents/reviewer.md": markdown(["name: reviewer", "description: Reviews changes.", yaml], body) };
}

export function termFile(yaml = "", { id = "@ops/canary", kind = "term" } = {}): Record<string, string> {
  const fields = ["description: What a canary is.", "definition: A release to a few users."];
  return { "atoms/canary.md": markdown([`id: "${id}"`, `kind: ${kind}`, ...fields, yaml], "Text.") };
}

export function methodFile(yaml = ""): Record<string, string> {
  const head = ['id: "@ops/release"', "kind: method", "description: How to release.", "steps: [Build, Ship]", yaml];
  return { "atoms/release.md": markdown(head, "Text.") };
}

export function anyFile(path: string, yaml: string, body = "Text."): Record<string, string> {
  return { [path]: markdown([yaml], body) };
}

export function pluginFile(name: string, folder = "", fields: object = {}): Record<string, string> {
  return { [`${folder}.claude-plugin/plugin.json`]: JSON.stringify({ name, ...fields }) };
}
