import { type Atom, LEVELS } from "@skillpress/model/atom";
import { writeAtomYaml, writeGraphYaml } from "@skillpress/model/formats/atom-yaml";
import { writeChecksumLine } from "@skillpress/model/formats/checksums";
import { writeManifestLine } from "@skillpress/model/formats/manifest";
import { writeSearchRecord } from "@skillpress/model/formats/write-search-index";
import type { AtomDraft } from "../lower/unit.ts";
import { type Artifact, hashed, hashOf } from "./artifact.ts";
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
  yamlHash: string;
  counted?: CountedForm[];
}

interface AtomFile {
  path: string;
  artifact: Artifact;
}

const SORTED_LEVELS = LEVELS.toSorted();

/** An atom in every form that a build writes. */
export class WrittenAtom {
  /** In byte order, which puts atom.yaml first. */
  readonly files: [AtomFile, ...AtomFile[]];
  readonly #counted: CountedForm[] | undefined;
  #shares: Shares | undefined;
  #entry: IndexEntry | undefined;

  constructor(
    readonly atom: Atom,
    readonly text: AtomText,
    earlier?: Earlier,
  ) {
    const { id, projection, edges } = atom;
    const yaml = earlier ? new LazyYaml(atom, earlier.yamlHash) : hashed(writeAtomYaml(atom));
    this.files = [{ path: `${id}/atom.yaml`, artifact: yaml }];
    for (const level of SORTED_LEVELS)
      this.files.push({ path: projection[level], artifact: text.projections.files?.[level] as Artifact });
    if (edges.length > 0) this.files.push({ path: `${id}/graph.yaml`, artifact: hashed(writeGraphYaml(atom)) });
    this.#shares = earlier?.shares;
    this.#counted = earlier?.counted;
  }

  get shares(): Shares {
    const { atom, text, files } = this;
    this.#shares ??= {
      manifestLine: writeManifestLine(atom),
      searchRecord: writeSearchRecord(atom),
      indexLines: writeEntry(atom, text.projections.summary),
      checksumLines: Buffer.from(files.map(({ path, artifact }) => writeChecksumLine(path, hashOf(artifact))).join("")),
    };
    return this.#shares;
  }

  get entry(): IndexEntry {
    this.#entry ??= new IndexEntry(this.atom, this.text.projections.summary, this.shares.indexLines, this.#counted);
    return this.#entry;
  }
}

/** Its text is made only if the file has to be written again. */
class LazyYaml implements Artifact {
  readonly #atom: Atom;

  constructor(
    atom: Atom,
    readonly sha256: string,
  ) {
    this.#atom = atom;
  }

  get content(): string {
    return writeAtomYaml(this.#atom);
  }
}
