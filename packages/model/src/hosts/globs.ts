/** The globs in a text that parts them with commas. A comma in braces or brackets is part of its glob. */
export function splitGlobs(text: string): string[] {
  const parts = text.match(/(?:\{(?:[^{}]|\{[^{}]*\})*\}|\[[^[\]]*\]|[^,])+/g) ?? [];
  return parts.flatMap((part) => part.trim().replace(/^["'`]+|["'`]+$/g, "") || []);
}
