import type { Atom } from "@skillpress/model/atom";
import { type ShardContents, writeShard } from "@skillpress/model/formats/packed/shard-contents";
import { draftSearchIndex, finishSearchIndex, type SearchDraft } from "@skillpress/model/formats/write-search-index";
import { Memos } from "../memos.ts";
import { type Artifact, type Artifacts, hashed } from "./artifact.ts";
import { BuildFiles } from "./build-files.ts";
import type { AtomText, WrittenAtom } from "./written-atom.ts";

/** The costly steps of emitting. A caller may supply quicker ones, which give the same bytes. */
export interface EmitTools {
  memos: Memos;
  /** Where the files are gathered. It may hold those of the last build. */
  files: BuildFiles;
  /** It spares writing the atoms that an earlier build wrote. */
  atomCache?: { write(atom: Atom, text: AtomText): WrittenAtom };
  writeSearchIndex(atoms: readonly WrittenAtom[]): Promise<Artifact>;
  writeShards(shards: readonly ShardContents[]): Promise<Artifact[]>;
  /** Called once the atoms' own files are ready, before any pass emits. */
  onAtomFiles?(files: Artifacts): void;
}

export function plainTools(): EmitTools {
  return {
    memos: new Memos(),
    files: new BuildFiles(),
    writeSearchIndex: async (atoms) => writeSearchIndex(atoms),
    writeShards: async (shards) => shards.map(shardFile),
  };
}

export function writeSearchIndex(atoms: readonly WrittenAtom[]): Artifact {
  return hashed(finishSearchIndex(searchDraftOf(atoms), termCountsOf(atoms)));
}

export function shardFile(contents: ShardContents): Artifact {
  return hashed(writeShard(contents));
}

export function searchDraftOf(atoms: readonly WrittenAtom[]): SearchDraft {
  return draftSearchIndex(
    atoms.map(({ atom }) => atom),
    atoms.map(({ text }) => text.terms.lengths),
    atoms.map(({ shares }) => shares.searchRecord),
  );
}

export function termCountsOf(atoms: readonly WrittenAtom[]): Uint32Array[] {
  return atoms.map(({ text }) => text.terms.counts);
}
