import { join, posix } from "node:path";
import type { LineRange } from "@skillpress/model/atom";
import { oncePerObject } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { foldCase } from "@skillpress/model/ids";
import { isContainedPath, sourcePath } from "@skillpress/model/layout";
import { didYouMean } from "@skillpress/model/suggest";
import type { BuildSet, Part } from "./build-set.ts";
import type { PackPart } from "./library/join-atoms.ts";
import { parseLineRange } from "./line-range.ts";
import { abridge, Targets, tidyPath } from "./targets.ts";

/** A file under a build's `sources/`, such as a skill's script. */
export interface SourceFile {
  /** Its source path. In an installed pack it starts from the project, as an atom's does. */
  path: string;
  build: BuildSet;
  /** The source path that its own build knows. */
  pathInBuild: string;
}

/** A whole file, or some lines of it. */
export interface FileTarget {
  file: SourceFile;
  lines?: LineRange;
}

/** What is typed only ever selects among the files that a build's checksums list. It is never used as a path. */
export function findSourceFile(builds: BuildSet, typed: string): FileTarget | undefined {
  // A file's name may itself hold a `#`.
  const whole = fileNamed(builds, typed);
  if (whole) return { file: whole };
  const hash = typed.lastIndexOf("#");
  const file = hash > 0 ? fileNamed(builds, typed.slice(0, hash)) : undefined;
  if (!file) return undefined;
  const anchor = typed.slice(hash + 1);
  const lines = parseLineRange(file.path, anchor);
  if (lines) return { file, lines };
  throw new SkillpressError("unknown-anchor", `${file.path} has no anchor "${anchor}".`, {
    hint: 'Only compiled Markdown has anchors. Give lines, such as "L10-L40", or leave it out.',
    details: { target: `${file.path}#${anchor}` },
  });
}

export function readSourceFile({ path, build, pathInBuild }: SourceFile): string {
  const { text, fault } = decodeText(build.read(sourcePath(pathInBuild)));
  const hasNul = text.includes("\0");
  if (!fault && !hasNul) return text;
  const onDisk = join(build.dir, sourcePath(pathInBuild));
  const cause = hasNul ? "is a binary file" : `is binary, or is not in UTF-8 or UTF-16 (see line ${fault?.line})`;
  throw new SkillpressError("binary-file", `${path} ${cause}, so it cannot be shown as text.`, {
    hint: `Use the file itself: ${onDisk}`,
    details: { target: path, path: onDisk },
  });
}

/** For a path that names no file: what the folder of that name holds, or the file that was probably meant. */
export function suggestSourceFile(builds: BuildSet, typed: string): string | undefined {
  const path = tidyPath(typed);
  const names = namesOfFiles(builds);
  const inFolder = names.flat().filter((name) => name.startsWith(`${path}/`));
  if (inFolder.length > 0) return `It is a folder, which holds ${abridge([...new Set(inFolder)], "and")}.`;
  const endingIn = (end: string): string | undefined => {
    const found = names.flatMap(([source = ""]) => (`/${source}`.endsWith(`/${end}`) ? source : []));
    return found.length > 0 ? `Did you mean ${abridge(found, "or")}?` : undefined;
  };
  return endingIn(path) ?? didYouMean(path, names.flat()) ?? endingIn(posix.basename(path));
}

/** For each file: its source path, then the other paths that name it. */
function namesOfFiles(builds: BuildSet): string[][] {
  const skills = builds.manifest.atoms.filter(({ role }) => role === "skill");
  const byFolder = new Map(skills.map((skill) => [posix.dirname(skill.source.path), skill]));
  return filesOf(builds).map(({ path, pathInBuild }) => {
    const parts = path.split("/");
    const inSkills = parts.flatMap((_, depth) => {
      const skill = byFolder.get(parts.slice(0, depth).join("/") || ".");
      return skill ? [skill.name ?? skill.id, skill.id].map((name) => [name, ...parts.slice(depth)].join("/")) : [];
    });
    return [path, pathInBuild, ...inSkills];
  });
}

function fileNamed(builds: BuildSet, typed: string): SourceFile | undefined {
  const files = filesOf(builds);
  const at = (path: string, key: "path" | "pathInBuild" = "path"): SourceFile[] => {
    const folded = foldCase(path);
    const alike = files.filter((file) => foldCase(file[key]) === folded);
    const exact = alike.filter((file) => file[key] === path);
    return exact.length > 0 ? exact : alike;
  };
  const inSkills = new Targets(builds)
    .pathsInSkills(typed)
    .flatMap((paths) => paths.map((path) => at(path)).find((found) => found.length > 0) ?? []);
  // A pack's own paths come last, so that installing it never changes what a path already meant.
  const readings = [at(typed), at(tidyPath(typed)), [...new Set(inSkills)], at(tidyPath(typed), "pathInBuild")];
  const matches = readings.find((found) => found.length > 0) ?? [];
  if (matches.length < 2) return matches[0];
  const candidates = matches.map(({ path }) => path);
  throw new SkillpressError("ambiguous-target", `"${typed}" could mean ${candidates.length} files.`, {
    hint: `Use a source path: ${abridge(candidates, "or")}.`,
    details: { target: typed, candidates },
  });
}

const filesOf = oncePerObject(({ parts }: BuildSet): SourceFile[] => parts.flatMap(filesOfPart));

function filesOfPart({ build, folder }: Part & Partial<PackPart>): SourceFile[] {
  const prefix = sourcePath("");
  return build
    .paths()
    .filter((stored) => stored.startsWith(prefix) && isContainedPath(stored))
    .map((stored) => {
      const pathInBuild = stored.slice(prefix.length);
      return { path: folder === undefined ? pathInBuild : `${folder}/${stored}`, build, pathInBuild };
    });
}
