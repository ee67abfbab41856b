import type { YamlValue } from "@skillpress/compiler/markdown";

/** The entries of `tools`, from a list or from text with commas. A comma within brackets parts nothing. */
export function toolEntries(value: YamlValue | undefined): string[] {
  const entries: string[] = [];
  // YAML cuts `[Agent(a, b)]` at the comma, so a list is joined before it is split.
  const text = [value]
    .flat()
    .filter((item) => typeof item === "string")
    .join(", ");
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[(),\n]/g)) {
    if (mark === "(") depth++;
    else if (mark === ")") depth = Math.max(0, depth - 1);
    else if (depth === 0) {
      entries.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...entries, text.slice(start)].map((entry) => entry.trim()).filter(Boolean);
}

/** `Bash` for `Bash(git:*)`. */
export function toolName(entry: string): string {
  return (entry.split("(", 1)[0] ?? "").trim();
}
