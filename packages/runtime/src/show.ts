import type { Atom, Level } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { damagedBuild } from "@skillpress/model/formats/manifest";
import { idProblem } from "@skillpress/model/ids";
import { sourcePath } from "@skillpress/model/layout";
import type { BuildSet } from "./build-set.ts";
import { type Excerpt, readHref } from "./hrefs.ts";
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
    if ("text" in target) return showExcerpt(target);
    const { atom, slice } = target;
    if (!atom) return showSlice(build, slice);
    return slice && level === "full" ? showSlice(build, slice) : showAtom(build, atom, level);
  });
  return uniqueBy(shown, ({ id, source }) => id ?? `${source.path}:${source.lines}`);
}

/** What was compiled comes first, then any other source that the build holds, then what an index's href leads to. */
function find(build: BuildSet, typed: string): Target | FileTarget | Excerpt {
  // Projections and indexes name a source as a file reader would find it in the build folder.
  const path = typed.startsWith(sourcePath("")) ? typed.slice(sourcePath("").length) : typed;
  for (const reading of new Set([typed, path])) {
    const found = lookUpTarget(build, reading) ?? findSourceFile(build, reading);
    if (found) return found;
  }
  return readHref(build, typed) ?? refuse(build, path);
}

function refuse(build: BuildSet, typed: string): never {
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
  if (lines) refusePastEnd(path, lines, text);
  return showExcerpt({ path, lines, text: lines ? linesOf(text, lines) : text });
}

function showExcerpt({ path, lines, text }: Excerpt): Shown {
  if (!lines) return { level: "full", source: { path, lines: [1, Math.max(1, countLines(text))] }, text };
  return { level: "full", source: { path, lines, anchor: formatLineRange(lines) }, text };
}
