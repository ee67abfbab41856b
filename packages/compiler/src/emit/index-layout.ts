import { nameOf } from "@skillpress/model/ids";
import type { IndexEntry } from "./index-entry.ts";
import { foldIntoPages, type Layout } from "./index-pages.ts";
import { IndexPaths } from "./index-paths.ts";
import { IndexSheet, type Row } from "./index-sheet.ts";
import { type AtomTree, flatten, toTrees } from "./index-tree.ts";

interface Indexes {
  root: Buffer;
  /** By path. */
  subIndexes: Map<string, Buffer>;
}

/** Lists every atom exactly once, in files of at most `budget` tokens that are all reachable from the root. */
export function layOutIndexes(entries: readonly IndexEntry[], budget: number): Indexes {
  const layout: Layout = { sheet: new IndexSheet(entries, budget), paths: new IndexPaths(), files: new Map() };
  const folded = new Map<string, AtomTree>();
  const root = layOutFile(layout, toTrees(entries), folded);
  // The loop also visits the entries that it adds.
  for (const [href, { atom, parts }] of folded) {
    layout.files.set(href, layOutFile(layout, parts, folded, nameOf(atom.id)));
  }
  return { root, subIndexes: layout.files };
}

/** Gives up one thing at a time until the file fits. Trees whose parts it leaves out go into `folded`, by href. */
function layOutFile(layout: Layout, trees: AtomTree[], folded: Map<string, AtomTree>, owner?: string): Buffer {
  const { sheet, paths } = layout;
  const flat = sheet.list(flatten(trees), "whole");
  if (flat) return sheet.file(flat);

  const rows = trees.map((tree): Row => {
    if (tree.parts.length === 0) return tree;
    const href = paths.forParts(nameOf(tree.atom.id));
    folded.set(href, tree);
    return { ...tree, href };
  });
  return sheet.file(sheet.list(rows, "whole") ?? sheet.list(rows, "lean") ?? foldIntoPages(layout, rows, owner));
}
