import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, parse, resolve } from "node:path";
import { CONFIG_FILES, GeneratedFiles, realRoot } from "@skillpress/compiler/repo";
import { SkillpressError } from "@skillpress/model/error";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { GENERATED_RECORD_FILE, PACK_FILE } from "@skillpress/model/layout";
import { pathInside } from "@skillpress/model/real-path";
import { pathNotFound } from "./scope.ts";

const ROOT_MARKS = [...CONFIG_FILES, PACK_FILE, ".git"];
const PROJECT_FOLDERS = hostsWith("project").map((name) => HOSTS[name].project.folder);
const HOST_FOLDERS = ["skills", "agents", "commands", "rules", ...PROJECT_FOLDERS];
/** Many tools have a bare `plugin.json`, so that marks nothing. */
const PLUGIN_MARKS = hostsWith("plugin")
  .map((name) => HOSTS[name].plugin.manifest)
  .filter((path) => path !== "plugin.json")
  .map((path) => (path.includes("/") ? dirname(path) : path));

/** Turns the files and folders of a command line into one root, and paths from it. */
export function findRoot(given: readonly string[], namedRoot?: string): { root: string; paths: string[] } {
  const places = given.map((path) => {
    if (!existsSync(path)) throw pathNotFound(path);
    const isFolder = statSync(path).isDirectory();
    const folder = realpathSync(isFolder ? path : dirname(path));
    const real = isFolder ? folder : join(folder, basename(path));
    return { folder, path: real, origin: generatedFrom(real) };
  });
  const [only] = places.length === 1 ? places : [];
  let root: string;
  if (namedRoot !== undefined || places.length === 0) root = realRoot(namedRoot ?? ".");
  else if (only && only.path === only.folder && !only.origin && !isPartOfRepo(only.folder)) root = only.folder;
  else root = sharedRoot(places.map(({ folder, origin }) => origin?.root ?? enclosingRoot(folder)));

  // A record in a folder that git ignores is not read with the repo, so it is followed here.
  const named = places.flatMap(({ path, origin }) =>
    origin?.root === root && origin.sources.every((source) => pathInside(path, source) === undefined)
      ? origin.sources
      : path,
  );
  const paths = named.map((path) => {
    const inner = pathInside(root, path);
    if (inner !== undefined) return inner;
    throw new SkillpressError("path-outside-root", `${path} is not inside ${root}.`, {
      hint: "Check one repo at a time, or name the folder that holds them all with --root.",
      exitCode: 2,
    });
  });
  return { root, paths };
}

/** The repo that a generated file or folder was made from, and its sources there. All paths are real. */
export function generatedFrom(path: string): { root: string; sources: string[] } | undefined {
  const { root: top } = parse(path);
  const generated = new GeneratedFiles();
  for (const folder of upwards(path)) {
    const record = join(folder, GENERATED_RECORD_FILE);
    if (existsSync(record)) generated.add(pathInside(top, folder) ?? "", readFileSync(record));
  }
  const origin = generated.origin(pathInside(top, path) ?? "", (source) => existsSync(join(top, source)));
  return origin && { root: join(top, origin.root), sources: origin.sources.map((source) => join(top, source)) };
}

/** A folder and those above it, nearest first. The home folder is never a repo of skills, and is too big to read. */
function upwards(start: string): string[] {
  const folders = [start];
  for (let at = dirname(start); at !== dirname(at) && at !== resolve(homedir()); at = dirname(at)) folders.push(at);
  return folders;
}

function holds(folder: string, ...names: string[]): boolean {
  return names.some((name) => existsSync(join(folder, name)));
}

/** A folder that merely lies in a git checkout, as a fixture does, is a root of its own, as it is for `build`. */
function isPartOfRepo(folder: string): boolean {
  const folders = upwards(folder);
  const marked = folders.findIndex((at) => holds(at, ...ROOT_MARKS));
  if (marked === 0) return false;
  // A skill links to its siblings, so it is read as its SKILL.md would be.
  const within = marked < 0 ? folders.slice(0, folders.indexOf(enclosingRoot(folder)) + 1) : folders.slice(0, marked);
  if (holds(folder, "SKILL.md") && within.some((at) => HOST_FOLDERS.includes(basename(at)))) return true;
  if (marked < 0) return false;
  return (
    holds(folders[marked] as string, ...CONFIG_FILES) ||
    folders.slice(0, Math.min(marked, 2)).some((at) => HOST_FOLDERS.includes(basename(at))) ||
    folders.slice(1, marked + 1).some((at) => holds(at, "SKILL.md"))
  );
}

function enclosingRoot(folder: string): string {
  const folders = upwards(folder);
  const marked = folders.find((at) => holds(at, ...ROOT_MARKS)) ?? folders.find((at) => holds(at, ...PLUGIN_MARKS));
  if (marked) return marked;
  // Without a mark, go just far enough up to show what the file is.
  const skill = folders.findIndex((at) => holds(at, "SKILL.md"));
  let index = Math.max(skill, 0);
  const isHostFolder = (at: number): boolean => HOST_FOLDERS.includes(basename(folders[at] ?? ""));
  if (isHostFolder(index + 1)) index++;
  while (isHostFolder(index) && index + 1 < folders.length) index++;
  return folders[index] as string;
}

function sharedRoot(roots: readonly string[]): string {
  const holdsAll = (outer: string): boolean => roots.every((root) => pathInside(outer, root) !== undefined);
  const first = roots[0] as string;
  const common = upwards(first).find(holdsAll);
  if (common === undefined) return first;
  return roots.includes(common) ? common : enclosingRoot(common);
}
