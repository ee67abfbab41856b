import { writeChecksums } from "@skillpress/model/formats/checksums";
import { CHECKSUMS_FILE } from "@skillpress/model/layout";
import { sortByText } from "@skillpress/model/text";
import type { Memos } from "../memos.ts";
import { type Artifact, type Artifacts, hashOf } from "./artifact.ts";
import { JoinedFile } from "./joined-file.ts";
import { joinInRuns } from "./runs.ts";
import type { WrittenAtom } from "./written-atom.ts";

/**
 * The files of a build, and their checksums. Most edits leave every atom with the same paths, so the next build may
 * start from these, and then takes the map over.
 */
export class BuildFiles {
  /** The atoms' files first. */
  artifacts: Artifacts = new Map();
  #atoms: readonly WrittenAtom[] = [];
  /** The atoms' indexes, in the order of their paths. */
  #order: number[] = [];
  #otherHashes = new Map<string, string>();

  /** Leaves only these atoms' files. */
  startWith(atoms: readonly WrittenAtom[]): void {
    const before = this.#atoms;
    const changed = atoms.filter((atom, index) => atom !== before[index]);
    const isRevision =
      atoms.length === before.length && atoms.every((atom, index) => hasSamePaths(atom, before[index] as WrittenAtom));
    if (isRevision) for (const path of [...this.#otherHashes.keys(), CHECKSUMS_FILE]) this.artifacts.delete(path);
    else {
      this.artifacts = new Map();
      const paths = atoms.map(({ atom }) => `${atom.id}/`);
      this.#order = sortByText([...atoms.keys()], (index) => paths[index] as string);
    }
    const add = (path: string, artifact: Artifact): void => void this.artifacts.set(path, artifact);
    for (const atom of isRevision ? changed : atoms) atom.forEachFile(add);
    this.#atoms = atoms;
    this.#otherHashes = new Map();
  }

  /** For a file that is no atom's. */
  add(path: string, artifact: Artifact): void {
    this.artifacts.set(path, artifact);
    this.#otherHashes.set(path, hashOf(artifact));
  }

  /** Lists the atoms' files, whose paths start with `@` and so sort first. Returns what lists the others. */
  beginChecksums(memos: Memos): () => void {
    const lines = this.#order.map((index) => (this.#atoms[index] as WrittenAtom).shares.checksumLines);
    const file = new JoinedFile().append(joinInRuns(lines, this, memos));
    return () => void this.artifacts.set(CHECKSUMS_FILE, file.append([Buffer.from(writeChecksums(this.#otherHashes))]));
  }
}

function hasSamePaths(a: WrittenAtom, b: WrittenAtom): boolean {
  return a === b || (a.atom.id === b.atom.id && !a.graph === !b.graph);
}
