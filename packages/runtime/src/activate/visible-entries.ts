import { type Dirent, existsSync, readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { decodeText } from "@skillpress/model/decode";
import { compareText } from "@skillpress/model/text";
import ignore, { type Ignore } from "ignore";
import { readInside } from "../read-inside.ts";

/** Weakest first, as a later pattern wins. */
const IGNORE_FILES = [".git/info/exclude", ".gitignore", ".ignore", ".fdignore"];

interface Rules {
  folder: string;
  patterns: Ignore;
}

/** What `fd` lists under a folder, shallowest first: nothing ignored, and no link followed. */
export function* visibleEntries(root: string, withHidden: boolean): Generator<{ path: string; isFile: boolean }> {
  const queue = [{ folder: root, outer: rulesAbove(root) }];
  for (const { folder, outer } of queue) {
    const entries = orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
    const rules = entries.some(({ name }) => name.startsWith(".")) ? [...rulesIn(folder), ...outer] : outer;
    for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
      const path = join(folder, entry.name);
      if ((entry.name.startsWith(".") && !withHidden) || isIgnored(path, entry, rules)) continue;
      yield { path: slashed(relative(root, path)), isFile: entry.isFile() };
      if (entry.isDirectory()) queue.push({ folder: path, outer: rules });
    }
  }
}

/** The nearest file that speaks of a path decides. */
function isIgnored(path: string, entry: Dirent, rules: readonly Rules[]): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(slashed(relative(folder, path)) + (entry.isDirectory() ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules of the enclosing repository, less any that would hide the very folder that was asked about. */
function rulesAbove(root: string): Rules[] {
  const rules: Rules[] = [];
  for (let folder = root; !existsSync(join(folder, ".git")); ) {
    if (dirname(folder) === folder) return [];
    folder = dirname(folder);
    rules.push(...rulesIn(folder));
  }
  return rules.filter(({ folder, patterns }) => !patterns.ignores(`${slashed(relative(folder, root))}/`));
}

function rulesIn(folder: string): Rules[] {
  const files = IGNORE_FILES.flatMap((name) => orNothing(() => readInside(folder, name)) ?? []);
  if (files.length === 0) return [];
  const text = files.map((bytes) => decodeText(bytes).text).join("\n");
  return [{ folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }];
}

function slashed(path: string): string {
  return path.replaceAll(sep, "/");
}

/** To a probe, as to a shell, what cannot be read is not there. */
export function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
