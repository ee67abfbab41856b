import picomatch from "picomatch";

/** Whether a workspace lists a folder: by name, or else by the last glob that matches it, unless that starts with `!`. */
export function memberTest(patterns: readonly string[]): (folder: string) => boolean {
  const clean = patterns.map((pattern) => pattern.replace(/^(!?)\.\//, "$1").replace(/\/$/, ""));
  const named = new Set(clean);
  const globs = clean
    .filter((pattern) => /[*?[{]|^!./.test(pattern))
    .map((pattern) => ({
      lists: !pattern.startsWith("!"),
      matches: picomatch(pattern.replace(/^!/, ""), { dot: true }),
    }));
  return (folder) => named.has(folder) || globs.findLast(({ matches }) => matches(folder))?.lists === true;
}
