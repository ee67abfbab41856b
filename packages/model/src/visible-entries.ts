import { existsSync, readdirSync } from "node:fs";
import { dirname, join, posix, relative, resolve, sep } from "node:path";
import { decodeText } from "./decode.ts";
import { GitIgnore, patternMatcher } from "./git-ignore.ts";
import { orNothing } from "./or-nothing.ts";
import { readInside } from "./read-inside.ts";
import { compareText } from "./text.ts";

/** Weakest first, as a later pattern wins. */
const IGNORE_FILES = [".git/info/exclude", ".gitignore", ".ignore", ".fdignore"];

/** What `fd` lists under a folder, shallowest first: nothing ignored, and no link followed. */
export function* visibleEntries(
  root: string,
  withHidden: boolean,
  enters: (folder: string) => boolean = () => true,
): Generator<{ path: string; isFile: boolean }> {
  const { rules, base } = rulesAbove(resolve(root));
  const queue = [""];
  for (const folder of queue) {
    const entries = orNothing(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
    if (entries.some(({ name }) => name.startsWith("."))) {
      rules.add([base, folder].filter(Boolean).join("/"), patternsIn(join(root, folder)));
    }
    for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
      const path = posix.join(folder, entry.name);
      if (entry.name.startsWith(".") && !withHidden) continue;
      if (rules.ignores(posix.join(base, path), entry.isDirectory())) continue;
      yield { path, isFile: entry.isFile() };
      if (entry.isDirectory() && enters(path)) queue.push(path);
    }
  }
}

/** The rules of the enclosing repository, less any that would hide the very folder asked about, and its path there. */
function rulesAbove(root: string): { rules: GitIgnore; base: string } {
  const rules = new GitIgnore();
  const above: string[] = [];
  let top = root;
  while (!existsSync(join(top, ".git"))) {
    if (dirname(top) === top) return { rules, base: "" };
    top = dirname(top);
    above.push(top);
  }
  for (const folder of above) {
    const patterns = patternsIn(folder);
    const hidesRoot = patternMatcher(patterns).ignores(`${slashed(relative(folder, root))}/`);
    if (!hidesRoot) rules.add(slashed(relative(top, folder)), patterns);
  }
  return { rules, base: slashed(relative(top, root)) };
}

function patternsIn(folder: string): string {
  const files = IGNORE_FILES.flatMap((name) => orNothing(() => readInside(folder, name)) ?? []);
  return files.map((bytes) => decodeText(bytes).text).join("\n");
}

function slashed(path: string): string {
  return path.replaceAll(sep, "/");
}
