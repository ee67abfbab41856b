import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import { foldCase } from "@skillpress/model/ids";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { renameWithRetrySync } from "@skillpress/model/rename";
import { replaceFile } from "@skillpress/model/replace-file";
import { compareText } from "@skillpress/model/text";

interface Changes {
  removed: string[];
  /** Pack name to the folder where it lies unpacked. */
  staged: Map<string, string>;
  /** Path from the root to new content. */
  files: Map<string, Uint8Array>;
}

/** Refuses names that would share a folder, or that would reach through a link out of the packs folder. */
export function checkFolders(root: string, names: string[], removed: string[]): void {
  const folded = new Map(names.map((name) => [foldCase(name), name]));
  for (const name of names) {
    const other = [name, ownerOf(name)].map((key) => folded.get(foldCase(key))).find((each) => each && each !== name);
    if (!other) continue;
    throw new SkillpressError("folder-clash", `${name} and ${other} would share a folder in ${INSTALLED_FOLDER}/.`, {
      hint: "A project can have only one of them.",
    });
  }
  for (const name of [...names, ...removed]) {
    const owner = `${INSTALLED_FOLDER}/${ownerOf(name)}`;
    if (!name.includes("/") || !lstatSync(join(root, owner), { throwIfNoEntry: false })?.isSymbolicLink()) continue;
    throw new SkillpressError("folder-clash", `${owner} is a link, and ${name} would be written through it.`, {
      hint: "Remove the link.",
    });
  }
}

/** Folders that look like packs, but are none of these. They are someone else's, and stay. */
export function otherFolders(root: string, names: string[]): string[] {
  const owners = new Set(names.map(ownerOf));
  const all = readdirSync(join(root, INSTALLED_FOLDER));
  return all.filter((name) => name.startsWith("@") && !owners.has(name)).sort(compareText);
}

/** Makes all the changes or none. It never yields, so a handled signal cannot cut it short. */
export function applyChanges(root: string, workFolder: string, { removed, staged, files }: Changes): void {
  const packs = join(root, INSTALLED_FOLDER);
  const undos: (() => void)[] = [];
  function move(from: string, to: string): void {
    mkdirSync(dirname(to), { recursive: true });
    renameWithRetrySync(from, to);
    undos.push(() => {
      mkdirSync(dirname(from), { recursive: true });
      renameWithRetrySync(to, from);
    });
  }
  const leaving = [...removed, ...staged.keys()];
  try {
    for (const [index, name] of leaving.entries()) {
      const folder = join(packs, name);
      if (lstatSync(folder, { throwIfNoEntry: false })) move(folder, join(workFolder, `old-${index}`));
    }
    for (const [name, folder] of staged) move(folder, join(packs, name));
    for (const [file, content] of files) {
      const path = join(root, file);
      const before = existsSync(path) ? readFileSync(path) : undefined;
      if (before?.equals(content)) continue;
      replaceFile(path, content);
      undos.push(() => (before ? replaceFile(path, before) : rmSync(path)));
    }
  } catch (error) {
    for (const undo of undos.reverse()) undo();
    throw error;
  } finally {
    for (const name of leaving) if (name.includes("/")) removeIfEmpty(join(packs, ownerOf(name)));
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds something, or is gone already.
  }
}

/** `@my` for `@my/cooking`. */
function ownerOf(name: string): string {
  return name.split("/", 1)[0] ?? name;
}
