import type { LineRange } from "@skillpress/model/atom";
import type { Location, Position } from "@skillpress/model/diagnostic";
import type { Place } from "../discover/place.ts";
import type { AtomDraft, SourceUnit } from "../lower/unit.ts";
import type { LinkedAtom } from "./linked-atom.ts";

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

export function allNodes(files: readonly LinkedFile[]): AtomNode[] {
  const all: AtomNode[] = [];
  for (const { nodes } of files) for (const node of nodes) all.push(node);
  return all;
}

/** The atoms that are no section: one for Markdown, any number for a `.prime` file. */
export function topNodes({ nodes }: LinkedFile): AtomNode[] {
  return nodes.filter(({ role }) => role !== "section");
}

export function locate({ unit }: LinkedFile, { line, column }: Position): Location {
  return { file: unit.path, line, column };
}

const atomsByLine = new WeakMap<AtomNode[], AtomNode[]>();

/** The innermost atom that holds a line. */
export function nodeAt(file: LinkedFile, line: number): AtomNode {
  let byLine = atomsByLine.get(file.nodes);
  if (!byLine) {
    byLine = new Array<AtomNode>(ownDraft(file).lines[1] + 1);
    // In source order, so that a section covers its file, and an inner section an outer one.
    for (const node of file.nodes) byLine.fill(node, node.draft.lines[0], node.draft.lines[1] + 1);
    atomsByLine.set(file.nodes, byLine);
  }
  return byLine[line] ?? ownNode(file);
}

/** The section that starts at an anchor or holds all that it addresses, or else the whole file. */
export function nodeAtAnchor(file: LinkedFile, [first, last]: LineRange): AtomNode {
  const around = nodeAt(file, first);
  const { lines } = around.draft;
  return lines[0] === first || lines[1] >= last ? around : ownNode(file);
}
