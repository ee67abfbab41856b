import type { Example } from "@skillpress/rules/rule";

interface Parts {
  name?: string;
  description?: string;
  body?: string;
  /** Further files, by their path from the skill's folder. */
  beside?: Record<string, string>;
}

/** A repo of one skill, for a rule's examples. */
export function exampleSkill({
  name = "deploy",
  description = "Ships a release.",
  body = "Ship it.",
  beside = {},
}: Parts = {}): Example {
  const files = { "SKILL.md": `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`, ...beside };
  return { files: Object.fromEntries(Object.entries(files).map(([path, text]) => [`skills/${name}/${path}`, text])) };
}

/** One line of about so many tokens. */
export function fillerLine(tokens: number): string {
  return "word ".repeat(tokens).trim();
}
