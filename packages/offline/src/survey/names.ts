/** Lower-case words joined by hyphens, so that `time_machine` and `Time-Machine` are one name. */
export function slug(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

/** A package's name without its version, its extras or the suffix of a prebuilt variant. */
export function packageKey(written: string): string {
  const name = /^@?[^\s[(<>=!~^;@]*/.exec(written.trim())?.[0] ?? "";
  return slug(name.replace(/\/v\d+$|-binary$/, ""));
}

/** What prose calls a package: a scoped one by its scope, a Go module by its last part. */
export function familiarName(written: string): string {
  const parts = written.replace(/\/v\d+$/, "").split("/");
  return packageKey((written.startsWith("@") ? parts[0] : parts.at(-1)) ?? "");
}

/** Where a slug has a name as whole words, or -1. */
export function positionOf(name: string, text: string): number {
  return name ? `-${text}-`.indexOf(`-${name}-`) : -1;
}

export function mentions(text: string, name: string): boolean {
  return positionOf(name, text) >= 0;
}

const LANGUAGES: Record<string, RegExp> = {
  python: /\bpython\b/i,
  javascript: /\b(?:javascript|typescript|node\.?js)\b/i,
  go: /\b(?:[Gg]olang|Go(?![ -]to\b))\b|^go-(?!to-)/,
  rust: /\brust\b/i,
  other: /\b(?:java|kotlin|ruby|php|swift|dotnet|csharp|elixir|scala|solidity)\b|\.NET\b|\bC#/i,
};

/** Whether a text speaks of programming languages, and of none of these. */
export function isForOtherLanguage(text: string, languages: ReadonlySet<string>): boolean {
  const named = languagesIn(text);
  return named.length > 0 && !named.some((language) => languages.has(language));
}

export function languagesIn(text: string): string[] {
  return Object.entries(LANGUAGES).flatMap(([language, pattern]) => (pattern.test(text) ? [language] : []));
}

export const DOTTED_NAME = /[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)*/g;
