import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { errorCode, SkillpressError } from "@skillpress/model/error";
import { isContainedPath } from "@skillpress/model/layout";
import { pathInside } from "@skillpress/model/real-path";
import { ignoredByGit } from "./ignored-by-git.ts";
import { readShared } from "./read-shared.ts";

export type EntryType = "file" | "folder" | "link" | "special";

export type LinkTarget = { path: string; type: EntryType } | "dangling" | "loop" | "outside";

/** Where sources come from. Paths are relative to the root, with `/`; the root itself is the empty path. */
export interface FileSystem {
  list(folder: string): readonly { name: string; type: EntryType }[];
  follow(link: string): LinkTarget;
  /** While `version` is there and stays the same, so does the content. */
  stat(file: string): { size: number; executable: boolean; version?: string };
  read(file: string): Uint8Array;
  /** What git ignores below the root, or below a repository inside it. Undefined where git has no say. */
  ignored(folder: string): readonly string[] | undefined;
}

export function realRoot(root: string): string {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SkillpressError("root-not-found", `${root} is not a folder.`, {
      hint: "Name the folder that holds the skills, or run the command inside it.",
      exitCode: 2,
    });
  }
  return realpathSync(root);
}

function typeOf(entry: { isFile(): boolean; isDirectory(): boolean; isSymbolicLink(): boolean }): EntryType {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "link" : "special";
}

/** Within one step of a file system's clock, a file can change again and keep its times. */
const COARSEST_CLOCK_MS = 2000;

export function diskFileSystem(root: string): FileSystem {
  const top = join(root, sep);
  return {
    list: (folder) =>
      readdirSync(top + folder, { withFileTypes: true }).map((entry) => ({
        name: entry.name,
        type: typeOf(entry),
      })),
    follow(link) {
      try {
        const real = realpathSync(join(root, link));
        const path = pathInside(root, real);
        return path === undefined ? "outside" : { path, type: typeOf(statSync(real)) };
      } catch (error) {
        return errorCode(error) === "ELOOP" ? "loop" : "dangling";
      }
    },
    stat(file) {
      const { size, mode, ino, mtimeMs, ctimeMs } = statSync(top + file);
      // The system sets the change time on every write, and no program can set it back.
      const version = Date.now() - ctimeMs > COARSEST_CLOCK_MS ? `${ino} ${mtimeMs} ${ctimeMs}` : undefined;
      return { size, executable: (mode & 0o100) !== 0, version };
    },
    read: (file) => readShared(top + file),
    ignored: (folder) => ignoredByGit(join(root, folder)),
  };
}

export function memoryFileSystem(files: Record<string, string | Uint8Array>): FileSystem {
  const contents = new Map<string, Uint8Array>();
  const folders = new Map<string, Map<string, EntryType>>();
  for (const [given, content] of Object.entries(files)) {
    const path = given.replaceAll("\\", "/").replace(/^\.\//, "");
    if (!isContainedPath(path)) {
      throw new SkillpressError("invalid-path", `The file path "${given}" is not inside the root.`, {
        hint: 'Use relative paths without "..", such as "skills/deploy/SKILL.md".',
        exitCode: 2,
      });
    }
    contents.set(path, typeof content === "string" ? Buffer.from(content) : content);
    path.split("/").forEach((name, depth, segments) => {
      const folder = segments.slice(0, depth).join("/");
      const entries = folders.get(folder) ?? new Map<string, EntryType>();
      folders.set(folder, entries.set(name, depth === segments.length - 1 ? "file" : "folder"));
    });
  }
  const read = (file: string): Uint8Array => contents.get(file) ?? new Uint8Array();
  return {
    list: (folder) => [...(folders.get(folder) ?? [])].map(([name, type]) => ({ name, type })),
    follow: (path) => (contents.has(path) ? { path, type: "file" } : "dangling"),
    stat: (file) => ({ size: read(file).length, executable: false }),
    read,
    ignored: () => undefined,
  };
}
