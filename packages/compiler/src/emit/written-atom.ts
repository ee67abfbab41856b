import { type Atom, LEVELS } from "@skillpress/model/atom";
import { writeAtomYaml, writeGraphYaml } from "@skillpress/model/formats/atom-yaml";
import { writeChecksumLine } from "@skillpress/model/formats/checksums";
import { writeManifestLine } from "@skillpress/model/formats/manifest";
import { writeSearchRecord } from "@skillpress/model/formats/write-search-index";
import { sha256 } from "@skillpress/model/hash";
import type { AtomDraft } from "../lower/unit.ts";
import { type Artifact, hashOf } from "./artifact.ts";
import { type CountedForm, IndexEntry, writeEntry } from "./index-entry.ts";

/** What a build needs of an atom's text. */
export type AtomText = Pick<AtomDraft, "terms"> & {
  projections: Pick<AtomDraft["projections"], "summary" | "files" | "origin">;
};

/** What an atom adds to the files that list all atoms. */
export const SHARES = ["manifestLine", "searchRecord", "indexLines", "checksumLines"] as const;
export type Shares = Record<(typeof SHARES)[number], Uint8Array>;

/** What an earlier build wrote for the same atom. */
export interface Earlier {
  shares: Shares;
  /** Of its atom.yaml, and of its graph.yaml if it has one. */
  yamlHashes: string[];
  counted?: CountedForm[];
}

const SORTED_LEVELS = LEVELS.toSorted();

/** An atom in every form that a build writes. */
export class WrittenAtom {
  readonly yaml: YamlFile;
  readonly graph: YamlFile | undefined;
  readonly #counted: CountedForm[] | undefined;
  #shares: Shares | undefined;
  #entry: IndexEntry | undefined;

  constructor(
    readonly atom: Atom,
    readonly text: AtomText,
    earlier?: Earlier,
  ) {
    this.yaml = new YamlFile(atom, writeAtomYaml, earlier?.yamlHashes[0]);
    this.graph = atom.edges.length > 0 ? new YamlFile(atom, writeGraphYaml, earlier?.yamlHashes[1]) : undefined;
    this.#shares = earlier?.shares;
    this.#counted = earlier?.counted;
  }

  /** In byte order of their paths. */
  forEachFile(take: (path: string, artifact: Artifact) => void): void {
    const { id, projection } = this.atom;
    take(`${id}/atom.yaml`, this.yaml);
    for (const level of SORTED_LEVELS) take(projection[level], this.text.projections.files?.[level] as Artifact);
    if (this.graph) take(`${id}/graph.yaml`, this.graph);
  }

  get shares(): Shares {
    if (this.#shares) return this.#shares;
    const { atom, text } = this;
    let checksums = "";
    this.forEachFile((path, artifact) => {
      checksums += writeChecksumLine(path, hashOf(artifact));
    });
    this.#shares = {
      manifestLine: writeManifestLine(atom),
      searchRecord: writeSearchRecord(atom),
      indexLines: Buffer.from(writeEntry(atom, text.projections.summary)),
      checksumLines: Buffer.from(checksums),
    };
    return this.#shares;
  }

  get entry(): IndexEntry {
    this.#entry ??= new IndexEntry(this.atom, this.text.projections.summary, this.shares.indexLines, this.#counted);
    return this.#entry;
  }
}

/** Its text is not kept, and a rebuild makes it only if the file has to be written again. */
class YamlFile implements Artifact {
  readonly sha256: string;
  readonly #atom: Atom;
  readonly #write: (atom: Atom) => string;

  constructor(atom: Atom, write: (atom: Atom) => string, hash = sha256(write(atom))) {
    this.sha256 = hash;
    this.#atom = atom;
    this.#write = write;
  }

  get content(): string {
    return this.#write(this.#atom);
  }
}
