import type { Atom, Level } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { damagedBuild } from "@skillpress/model/formats/manifest";
import { sourcePath } from "@skillpress/model/layout";
import type { Shelf } from "./shelf.ts";
import { findTarget, type Slice } from "./targets.ts";

export interface Shown {
  /** Absent for lines that are not one atom. */
  id?: string;
  /** Lines that are not an atom have no projections, so they are always `full`. */
  level: Level;
  source: Atom["source"];
  text: string;
}

/** The text of each target, once, in the order asked for. One unknown target refuses them all. */
export function show(build: Shelf, typed: readonly string[], level: Level): Shown[] {
  const found = typed.map((text): Atom | Slice => {
    const { atom, slice } = findTarget(build, text);
    if (!atom) return slice;
    return slice && level === "full" ? slice : atom;
  });
  return uniqueBy(found, (target) => ("id" in target ? target.id : `${target.path}:${target.lines}`)).map((target) =>
    "id" in target ? showAtom(build, target, level) : showSlice(build, target),
  );
}

function showAtom(build: Shelf, { id, source, projection }: Atom, level: Level): Shown {
  return { id, level, source, text: build.read(projection[level]).toString() };
}

function showSlice(build: Shelf, { path, anchor, lines }: Slice): Shown {
  const [first, last] = lines;
  const all = decodeText(build.read(sourcePath(path))).text.split("\n");
  if (!(first >= 1 && first <= last && last <= all.length)) {
    throw damagedBuild(`${sourcePath(path)} has no lines ${first} to ${last}`);
  }
  const text = `${all.slice(first - 1, last).join("\n")}\n`;
  return { level: "full", source: { path, lines, anchor }, text };
}
