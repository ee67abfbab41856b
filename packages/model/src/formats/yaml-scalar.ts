import { compareText, unicodeEscape } from "../text.ts";

/**
 * A double-quoted YAML scalar, or a flow collection of them. JSON is YAML, but for a few characters that YAML wants escaped.
 * The fixed-shape files use this because a general serialiser would cost more than the rest of the build.
 */
export function quoteYaml(value: string | object): string {
  return escapeForYaml(JSON.stringify(value));
}

/** Takes text in which anything unusual stands inside JSON strings. */
export function escapeForYaml(json: string): string {
  return json.replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, unicodeEscape);
}

export function quoteYamlList(items: readonly string[]): string {
  return `[${items.map(quoteYaml).join(", ")}]`;
}

/** What follows the colon of a key: a block of quoted names in order, or `{}`. `write` gives what follows each of those. */
export function yamlMapping<Value>(
  indent: string,
  values: Record<string, Value>,
  write: (value: Value) => string,
): string {
  const entries = Object.entries(values).sort(([a], [b]) => compareText(a, b));
  return entries.map(([name, value]) => `\n${indent}${quoteYaml(name)}:${write(value)}`).join("") || " {}";
}

export function yamlTextMapping(indent: string, values: Record<string, string>): string {
  return yamlMapping(indent, values, (value) => ` ${quoteYaml(value)}`);
}
