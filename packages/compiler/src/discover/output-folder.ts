import { existsSync } from "node:fs";
import { join } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import { INDEX_FILE, JOURNAL_FILE } from "@skillpress/model/layout";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import type { BuildOptions } from "../api.ts";
import type { Corpus } from "./corpus.ts";
import { diskFileSystem, type FileSystem } from "./file-system.ts";
import { ignoredByGit } from "./ignored-by-git.ts";
import { baseName, folderOf, isMarkdown, isWithin } from "./paths.ts";

export const DEFAULT_OUT = "dist";

/** The real path of the build folder, which need not exist yet. */
export function outputFolder({ out, root = "." }: BuildOptions): string {
  return realFuturePath(out ?? join(root, DEFAULT_OUT));
}

/** The repo without its own earlier build, so that a second build has the same inputs as the first. Paths are real. */
export function sourceFileSystem(root: string, out?: string): FileSystem {
  const disk = diskFileSystem(root);
  const inner = out && pathInside(root, out);
  if (!out || !inner) return disk;
  const holdsBuild = (): boolean => [INDEX_FILE, JOURNAL_FILE].some((name) => existsSync(join(out, name)));
  return {
    ...disk,
    ignored: (folder) => (folder === "" && holdsBuild() ? ignoredByGit(root, inner) : disk.ignored(folder)),
    list(folder) {
      const entries = disk.list(folder);
      return folder === folderOf(inner) && holdsBuild()
        ? entries.filter(({ name }) => name !== baseName(inner))
        : entries;
    },
  };
}

function swallows(out: string, what: string): SkillpressError {
  return new SkillpressError("output-holds-sources", `The output folder ${out} holds ${what}.`, {
    hint: "Later builds would pass over everything in it. Give --out a folder of its own, such as dist.",
    exitCode: 2,
  });
}

/** Keeps the output folder out of the corpus, and refuses one that would take sources with it. Paths are real. */
export function setOutputAside(corpus: Corpus, root: string, out: string): void {
  if (pathInside(out, root) !== undefined) throw swallows(out, "the whole repo");
  const folder = pathInside(root, out);
  if (folder === undefined) return;
  const paths = corpus.paths();
  const inside = paths.filter((path) => isWithin(folder, corpus.realPath(path)));
  const isEntry = (path: string): boolean => {
    const { role = "", plainRole, isPrimeSource = false } = corpus.place(path);
    return isPrimeSource || ["skill", "agent", "command"].includes(plainRole ?? role);
  };
  const isSource = (path: string): boolean => {
    const { skill } = corpus.place(path);
    return (
      isEntry(path) ||
      (skill !== undefined && folderOf(skill) !== "") ||
      (isMarkdown(path) && mayBeCompiled(corpus, path, paths.some(isEntry)))
    );
  };
  // A repo's own `dist` holds generated copies and notes. It holds the sources only if they are nowhere else.
  const lost =
    folder !== DEFAULT_OUT
      ? inside.find(isSource)
      : paths.filter(isEntry).length === inside.filter(isEntry).length && inside.find(isEntry);
  if (lost) throw swallows(out, `sources, such as ${lost}`);
  for (const path of inside) corpus.leaveOut(path, "in the output folder");
}

function mayBeCompiled(corpus: Corpus, path: string, repoHasEntries: boolean): boolean {
  const { role, plainRole } = corpus.place(path);
  if (!repoHasEntries || (plainRole ?? role) === "document") return true;
  return /^(?:kind|index):/m.test(Buffer.from(corpus.read(path) ?? []).toString());
}
