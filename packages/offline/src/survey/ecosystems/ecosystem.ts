export interface Found {
  name: string;
  line: number;
}

export interface Ecosystem {
  /** Matches the paths of the files that declare dependencies. */
  manifests: RegExp;
  /** By file extension. */
  languages: Record<string, string>;
  /** Matches comments and string literals. */
  prose: RegExp;
  /** Throws if the file is malformed. */
  dependencies(text: string, path: string): Found[];
  /** Matches an import in a line. The module is the first group that took part. */
  imports: RegExp;
  /** The package that provides a module, unless it is the project's own. */
  packageOf(module: string): string | undefined;
}

export const C_PROSE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g;

/** Parsers give no positions, so each name takes the first line that has it as a key or as the start of a string. */
export function locate(text: string, names: readonly string[]): Found[] {
  const lines = new Map<string, number>();
  const keys =
    /^\s*([\w-]+)\s*[=.]|dependencies\.([\w-]+)\]|^\s*"([^"]+)"\s*:\s*"|[[,]\s*["']([\w.-]+)|^\s*["']([\w.-]+)/g;
  for (const [index, line] of text.split("\n").entries()) {
    for (const match of line.trimStart().startsWith("#") ? [] : line.matchAll(keys)) {
      const name = match.slice(1).find(Boolean) ?? "";
      if (!lines.has(name)) lines.set(name, index + 1);
    }
  }
  return names.map((name) => ({ name, line: lines.get(name) ?? 1 }));
}

/** The first group of a pattern, from each line that matches. */
export function findInLines(text: string, pattern: RegExp): Found[] {
  return text.split("\n").flatMap((line, index) => {
    const name = pattern.exec(line)?.slice(1).find(Boolean);
    return name ? [{ name, line: index + 1 }] : [];
  });
}
