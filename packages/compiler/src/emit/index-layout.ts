import type { Atom } from "@skillpress/model/atom";
import { nameOf } from "@skillpress/model/ids";
import { foldIntoPages, type Layout } from "./index-pages.ts";
import { IndexPaths } from "./index-paths.ts";
import { IndexSheet, type Row } from "./index-sheet.ts";
import { type AtomTree, flatten, toTrees } from "./index-tree.ts";

interface Indexes {
  root: string;
  /** By path. */
  subIndexes: Map<string, string>;
}

/** Lists every atom exactly once, in files of at most `budget` tokens that are all reachable from the root. */
export function layOutIndexes(atoms: readonly Atom[], summaryOf: (id: string) => string, budget: number): Indexes {
  const layout: Layout = { sheet: new IndexSheet(atoms, summaryOf, budget), paths: new IndexPaths(), files: new Map() };
  const folded = new Map<string, AtomTree>();
  const root = layOutFile(layout, toTrees(atoms), folded);
  // The loop also visits the entries that it adds.
  for (const [href, { atom, parts }] of folded) {
    layout.files.set(href, layOutFile(layout, parts, folded, nameOf(atom.id)));
  }
  return { root, subIndexes: layout.files };
}

/** Gives up one thing at a time until the file fits. Trees whose parts it leaves out go into `folded`, by href. */
function layOutFile(layout: Layout, trees: AtomTree[], folded: Map<string, AtomTree>, owner?: string): string {
  const { sheet, paths } = layout;
  const everything = flatten(trees).map((atom) => ({ atom }));
  const flat = sheet.list(everything, "whole");
  if (flat) return sheet.file(flat);

  const rows = trees.map((tree): Row => {
    if (tree.parts.length === 0) return { atom: tree.atom };
    const href = paths.forParts(nameOf(tree.atom.id));
    folded.set(href, tree);
    return { atom: tree.atom, href };
  });
  return sheet.file(sheet.list(rows, "whole") ?? sheet.list(rows, "lean") ?? foldIntoPages(layout, rows, owner));
}
