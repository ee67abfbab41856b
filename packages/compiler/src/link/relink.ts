import { foldCase } from "@skillpress/model/ids";
import type { Corpus } from "../discover/corpus.ts";
import type { SourceUnit } from "../lower/unit.ts";
import { Memos } from "../memos.ts";
import type { UnitReader } from "../read-units.ts";
import { assignIds } from "./assign-ids.ts";
import { PathFinder } from "./find-path.ts";
import type { Graph } from "./graph.ts";
import { linkFiles } from "./link.ts";
import { type AtomNode, allNodes, type LinkedFile } from "./node.ts";
import { fromOutlinedFile, type OutlinedFile } from "./outline.ts";
import { Symbols } from "./symbols.ts";

/** Links some files again, among the outlines of all the others. It can do so any number of times. */
export class Relinker {
  readonly symbols: Symbols;
  readonly #paths: PathFinder;
  /** By folded id. */
  readonly #taken = new Map<string, AtomNode>();

  constructor(outlined: readonly OutlinedFile[], corpus: Corpus, packName: string, drafts: ReadonlySet<string>) {
    const files = outlined.map((file) => fromOutlinedFile(file, corpus));
    this.symbols = new Symbols(files, packName, drafts);
    this.#paths = new PathFinder(corpus);
    this.#add(files);
  }

  /** `units` are whole groups, in the order of the outlines. Their graph is good until `use` returns. */
  async relink<Result>(
    units: readonly SourceUnit[],
    reader: UnitReader,
    use: (graph: Graph) => Result,
  ): Promise<Result> {
    const { symbols } = this;
    const files = units.map(({ path }) => symbols.byPath.get(path) as LinkedFile);
    const outlined = files.map(({ unit, nodes }) => ({ unit, nodes }));
    this.#remove(files);
    try {
      for (const [index, file] of files.entries()) file.unit = units[index] as SourceUnit;
      const ids = assignIds(files, symbols.packName, new Memos(), this.#taken);
      this.#add(files);
      return use(await linkFiles(files, ids, { symbols, paths: this.#paths }, reader, { packs: [], diagnostics: [] }));
    } finally {
      this.#remove(files);
      for (const [index, file] of files.entries()) Object.assign(file, outlined[index]);
      this.#add(files);
      symbols.ties.length = 0;
      symbols.consulted.length = 0;
    }
  }

  #add(files: readonly LinkedFile[]): void {
    for (const node of allNodes(files)) {
      this.symbols.byId.set(node.id, node);
      this.#taken.set(foldCase(node.id), node);
    }
  }

  #remove(files: readonly LinkedFile[]): void {
    for (const { id } of allNodes(files)) {
      this.symbols.byId.delete(id);
      this.#taken.delete(foldCase(id));
    }
  }
}
