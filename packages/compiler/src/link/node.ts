import type { Location, Position } from "@skillpress/model/diagnostic";
import type { LinkedAtom } from "../check/linked-atom.ts";
import type { Place } from "../discover/place.ts";
import type { AtomDraft, SourceUnit } from "../lower/unit.ts";

/** A compiled file, as the link stage sees it. */
export interface LinkedFile {
  unit: SourceUnit;
  place: Place;
  /** The same file elsewhere: behind a symlink, or in an identical copy of its skill. */
  aliases: { path: string; place: Place }[];
  /** Its own atom, then its sections. */
  nodes: AtomNode[];
}

/** An atom in the graph, with the draft that it came from. */
export interface AtomNode extends LinkedAtom {
  draft: AtomDraft;
  file: LinkedFile;
}

export function ownDraft({ unit }: Pick<LinkedFile, "unit">): AtomDraft {
  return unit.atoms[0] as AtomDraft;
}

export function ownNode({ nodes }: LinkedFile): AtomNode {
  return nodes[0] as AtomNode;
}

export function locate({ unit }: LinkedFile, { line, column }: Position): Location {
  return { file: unit.path, line, column };
}

/** The innermost atom that holds a line. Sections are in source order, so that is the last to start before it. */
export function nodeAt(file: LinkedFile, line: number): AtomNode {
  return file.nodes.findLast(({ draft: { lines } }) => lines[0] <= line && line <= lines[1]) ?? ownNode(file);
}

/** The section that holds all that an anchor addresses, or else the whole file. */
export function nodeAtAnchor(file: LinkedFile, anchor: string, [first, last]: [number, number]): AtomNode {
  const named = file.nodes.find(
    ({ draft }) => draft.anchor === anchor || (draft.role === "section" && draft.lines[0] === first),
  );
  if (named) return named;
  const around = nodeAt(file, first);
  return around.draft.lines[1] >= last ? around : ownNode(file);
}
