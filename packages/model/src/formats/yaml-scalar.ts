/**
 * A double-quoted YAML scalar, or a flow collection of them. JSON is YAML, but for a few characters that YAML wants escaped.
 * The fixed-shape files use this because a general serialiser would cost more than the rest of the build.
 */
export function quoteYaml(value: string | object): string {
  return escapeForYaml(JSON.stringify(value));
}

/** Takes text in which anything unusual stands inside JSON strings. */
export function escapeForYaml(json: string): string {
  return json.replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function quoteYamlList(items: readonly string[]): string {
  return `[${items.map(quoteYaml).join(", ")}]`;
}
