import type { Diagnostic } from "@skillpress/model/diagnostic";
import { sortByText } from "@skillpress/model/text";
import type { Corpus } from "../discover/corpus.ts";
import type { Inheritance } from "../lower/unit.ts";
import type { TextEdit } from "../pass.ts";
import type { Link } from "./follow-citations.ts";
import type { LinkedAtom } from "./linked-atom.ts";
import type { AtomNode, LinkedFile } from "./node.ts";
import type { Symbols } from "./symbols.ts";

/** A repo's atoms, with their ids and edges. */
export interface Graph {
  /** In byte order of their ids. After validation, without what is broken. */
  nodes: AtomNode[];
  /** Every source, broken or not. After an edit they may be only those that it can affect. */
  files: LinkedFile[];
  /** The atoms that are no section, of the files that could be read. */
  readable: AtomNode[];
  symbols: Symbols;
  corpus: Corpus;
  links: Link[];
  /** The paths that each file cites. */
  cited: Map<LinkedFile, Set<string>>;
  /** What each atom gains through `extends`. */
  inherited: Map<AtomNode, Inheritance>;
  /** The installed atoms that the repo's own reach. */
  imported: readonly LinkedAtom[];
  /** Whether a scope is the repo's, or an installed pack's. */
  hasScope(scope: string): boolean;
  /** Whether an installed pack has a skill of this name, in lower case. */
  isInstalled(name: string): boolean;
  /** The ids at fault. Whatever needs one of them, under any condition, is unfit to publish too. */
  broken: Set<string>;
  diagnostics: Diagnostic[];
  fixes: Map<Diagnostic, TextEdit[]>;
}

/** What a pass's `collect` returned, by path. */
export function collectedBy<Collected>({ files }: Pick<Graph, "files">, pass: string): Map<string, Collected> {
  const found = files.filter(({ unit }) => unit.collected[pass] !== undefined);
  return new Map(
    sortByText(found, ({ unit }) => unit.path).map(({ unit }) => [unit.path, unit.collected[pass] as Collected]),
  );
}
