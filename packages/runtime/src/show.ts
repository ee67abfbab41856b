import type { Atom, Level } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild } from "@skillpress/model/formats/manifest";
import { idProblem } from "@skillpress/model/ids";
import { sourcePath } from "@skillpress/model/layout";
import type { BuildSet } from "./build-set.ts";
import { countLines, formatLineRange, linesOf, refusePastEnd } from "./line-range.ts";
import { type FileTarget, findSourceFile, readSourceFile, suggestSourceFile } from "./source-files.ts";
import { lookUpTarget, type Slice, type Target, unknownTarget } from "./targets.ts";

export interface Shown {
  /** Absent for lines that are not one atom, and for a script or asset. */
  id?: string;
  /** Lines that are not an atom have no projections, so they are always `full`. */
  level: Level;
  source: Atom["source"];
  text: string;
}

/** The text of each target, once, in the order asked for. One unknown target refuses them all. */
export function show(build: BuildSet, typed: readonly string[], level: Level): Shown[] {
  const shown = typed.map((text) => {
    const target = find(build, text);
    if ("file" in target) return showFile(target);
    const { atom, slice } = target;
    if (!atom) return showSlice(build, slice);
    return slice && level === "full" ? showSlice(build, slice) : showAtom(build, atom, level);
  });
  return uniqueBy(shown, ({ id, source }) => id ?? `${source.path}:${source.lines}`);
}

/** What was compiled comes first, then any other file that the build holds. */
function find(build: BuildSet, typed: string): Target | FileTarget {
  const found = lookUpTarget(build, typed) ?? findSourceFile(build, typed);
  if (found) return found;
  // Projections name their source as a file reader would find it in the build folder.
  if (typed.startsWith(sourcePath(""))) return find(build, typed.slice(sourcePath("").length));
  const error = unknownTarget(build, typed);
  const name = typed.replace(/(?<=.)#[^#/]*$/, "");
  // A slip in an id or a name already has its hint.
  const isName = !idProblem(name) || (!/[/\\]/.test(name) && error.hint?.startsWith("Did you mean"));
  if (isName) throw error;
  throw new SkillpressError(error.code, `The build has no atom or file "${name}".`, {
    hint: suggestSourceFile(build, name) ?? error.hint,
    details: error.details,
  });
}

function showAtom(build: BuildSet, { id, source, projection }: Atom, level: Level): Shown {
  return { id, level, source, text: build.read(projection[level]).toString() };
}

function showSlice(build: BuildSet, { path, anchor, lines }: Slice): Shown {
  const [first, last] = lines;
  const { text } = decodeText(build.read(sourcePath(path)));
  if (!(first >= 1 && first <= last && last <= text.split("\n").length)) {
    throw damagedBuild(`${sourcePath(path)} has no lines ${first} to ${last}`);
  }
  return { level: "full", source: { path, lines, anchor }, text: linesOf(text, lines) };
}

function showFile({ file, lines }: FileTarget): Shown {
  const { path } = file;
  const text = readSourceFile(file);
  if (!lines) return { level: "full", source: { path, lines: [1, Math.max(1, countLines(text))] }, text };
  refusePastEnd(path, lines, text);
  return { level: "full", source: { path, lines, anchor: formatLineRange(lines) }, text: linesOf(text, lines) };
}
