import picomatch from "picomatch";

/**
 * Tests a path against a rule's globs, as hosts do: one without a slash matches at any depth, one that names a folder
 * matches all that is in it, and one that starts with `!` takes files out.
 */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const matcherOf = (some: string[]): ((path: string) => boolean) =>
    picomatch(some.flatMap(patternsFor), { dot: true, nonegate: true, windows: false });
  const isIn = matcherOf(globs.filter((glob) => !glob.startsWith("!")));
  const isOut = matcherOf(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return (path) => isIn(path) && !isOut(path);
}

/** Far beyond any real glob. The matcher refuses much longer ones. */
const LONGEST_GLOB = 2000;

function patternsFor(glob: string): string[] {
  const bare = glob.replace(/\/+$/, "");
  // Authors write `**.py` for `**/*.py`.
  const pattern = (bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`).replace(
    /(^|\/)\*\*(?=[^/*])/g,
    "$1**/*",
  );
  if (bare === "" || glob.length > LONGEST_GLOB) return [];
  return /[*?][^/]*$/.test(pattern) ? [pattern] : [pattern, `${pattern}/**`];
}

/** Whether the globs leave no file out, which is how Copilot's rules say that they always apply. */
export function matchesEverything(globs: readonly string[]): boolean {
  return globs.some((glob) => /^(?:\*\*\/)?\*\*?$/.test(glob)) && !globs.some((glob) => glob.startsWith("!"));
}
