export interface Found {
  name: string;
  line: number;
}

/** The first group that took part, from each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match.slice(1).find(Boolean) ?? []);
}

/** The first group of a pattern, from each line that matches. */
export function findInLines(text: string, pattern: RegExp): Found[] {
  return text.split("\n").flatMap((line, index) => {
    const name = pattern.exec(line)?.slice(1).find(Boolean);
    return name ? [{ name, line: index + 1 }] : [];
  });
}

/** Parsers give no positions, so each name takes the first line that has it as a key or as the start of a string. */
export function lineFinder(text: string): (name: string) => number {
  const lines = new Map<string, number>();
  const keys =
    /^\s*([\w-]+)\s*[=.]|dependencies\.([\w-]+)\]|^\s*"([^"]+)"\s*:\s*"|[[,]\s*["']([\w.-]+)|^\s*["']([\w.-]+)/g;
  for (const [index, line] of text.split("\n").entries()) {
    for (const match of line.trimStart().startsWith("#") ? [] : line.matchAll(keys)) {
      const name = match.slice(1).find(Boolean) ?? "";
      if (!lines.has(name)) lines.set(name, index + 1);
    }
  }
  return (name) => lines.get(name) ?? 1;
}

/** Comments and strings, in languages that write them as C does. */
export const C_PROSE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g;
