import { type Atom, ROLES } from "@skillpress/model/atom";
import { compareText, sortByText } from "@skillpress/model/text";
import type { IndexEntry } from "./index-entry.ts";

/** An atom with its documents and sections. */
export interface Row {
  atom: Atom;
  entry: IndexEntry;
  parts: Row[];
  /** The sub-index of its parts. */
  href?: string;
}

/** The top-level atoms, skills first, each with its parts in reading order. */
export function toTrees(entries: readonly IndexEntry[]): Row[] {
  const trees = entries.map((entry): Row => ({ atom: entry.atom, entry, href: undefined, parts: [] }));
  const wholes = new Map<string | undefined, Row>();
  for (const tree of trees) if (tree.atom.role !== "section") wholes.set(tree.atom.id, tree);
  const tops: Row[] = [];
  for (const tree of trees) (wholes.get(tree.atom.parent)?.parts ?? tops).push(tree);
  for (const { parts } of wholes.values()) parts.sort((a, b) => compareParts(a.atom, b.atom));
  return sortByText(tops, ({ atom }) => atom.id).sort(
    (a, b) => ROLES.indexOf(a.atom.role) - ROLES.indexOf(b.atom.role),
  );
}

function compareParts(a: Atom, b: Atom): number {
  return (
    Number(b.role === "section") - Number(a.role === "section") ||
    compareText(a.source.path, b.source.path) ||
    a.source.lines[0] - b.source.lines[0] ||
    compareText(a.id, b.id)
  );
}

/** Each atom, followed by its parts. */
export function flatten(trees: readonly Row[], rows: Row[] = []): Row[] {
  for (const tree of trees) {
    rows.push(tree);
    // A skill, its documents and their sections: it goes no deeper.
    if (tree.parts.length > 0) flatten(tree.parts, rows);
  }
  return rows;
}
