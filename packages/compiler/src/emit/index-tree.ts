import { type Atom, ROLES } from "@skillpress/model/atom";
import { compareText } from "@skillpress/model/text";

/** An atom with its documents and sections. */
export interface AtomTree {
  atom: Atom;
  parts: AtomTree[];
}

/** The top-level atoms, skills first, each with its parts in reading order. */
export function toTrees(atoms: readonly Atom[]): AtomTree[] {
  const trees = new Map<string, AtomTree>(atoms.map((atom) => [atom.id, { atom, parts: [] }]));
  const tops: AtomTree[] = [];
  for (const tree of trees.values()) (trees.get(tree.atom.parent ?? "")?.parts ?? tops).push(tree);
  for (const { parts } of trees.values()) parts.sort((a, b) => compareParts(a.atom, b.atom));
  return tops.sort(
    ({ atom: a }, { atom: b }) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role) || compareText(a.id, b.id),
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
export function flatten(trees: readonly AtomTree[]): Atom[] {
  const atoms: Atom[] = [];
  const pending = trees.toReversed();
  for (let tree = pending.pop(); tree; tree = pending.pop()) {
    atoms.push(tree.atom);
    for (const part of tree.parts.toReversed()) pending.push(part);
  }
  return atoms;
}
