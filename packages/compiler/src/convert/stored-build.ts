import type { Atom, Level } from "@skillpress/model/atom";
import { harvestCards } from "@skillpress/model/formats/harvest";
import { damagedBuild, type Manifest, readManifest } from "@skillpress/model/formats/manifest";
import { type PackedHead, readPackedHead } from "@skillpress/model/formats/packed/head";
import { type BuildFiles, PackedBuild } from "@skillpress/model/formats/packed/packed-build";
import { projectionsIn } from "@skillpress/model/formats/packed/projections";
import type { Shard } from "@skillpress/model/formats/packed/shard";
import { SearchIndex } from "@skillpress/model/formats/search-index";
import { readSubjects } from "@skillpress/model/formats/subjects";
import {
  harvestPath,
  INDEX_FILE,
  MANIFEST_FILE,
  SEARCH_INDEX_FILE,
  SUB_INDEX_FOLDER,
  SUBJECTS_FILE,
  shardPath,
} from "@skillpress/model/layout";
import { type AtomTerms, SEARCH_FIELDS } from "@skillpress/model/search/fields";
import { countsByAtom } from "@skillpress/model/search/invert";
import { sortByText } from "@skillpress/model/text";

export interface StoredAtom {
  atom: Atom;
  text: Record<Level, string>;
  terms: AtomTerms;
}

/** What the two layouts store differently, read from either. */
export interface StoredBuild {
  manifest: Manifest;
  /** In the order of the manifest's. */
  atoms: StoredAtom[];
  /** By source path. */
  subjects: Map<string, string>;
  /** The files that it came from. An atom's folder is not among them. */
  paths: string[];
}

export function readStoredBuild(files: BuildFiles): StoredBuild {
  const head = readPackedHead(textOf(files, MANIFEST_FILE));
  const stored = head ? readPacked(files, head) : readPrime(files);
  return { ...stored, paths: [MANIFEST_FILE, ...indexFiles(files), ...stored.paths] };
}

function readPacked(files: BuildFiles, head: PackedHead): StoredBuild {
  const build = new PackedBuild(head, files);
  const atoms = build.shards().flatMap((shard) => withTerms(projectionsIn(shard, files), shard));
  return {
    manifest: build.manifest(),
    atoms: sortByText(atoms, ({ atom }) => atom.id),
    subjects: new Map(build.files().map(({ path, subject }) => [path, subject])),
    paths: head.shards.map((_, number) => shardPath(number)),
  };
}

function readPrime(files: BuildFiles): StoredBuild {
  const manifest = readManifest(textOf(files, MANIFEST_FILE));
  const index = new SearchIndex(files.read(SEARCH_INDEX_FILE));
  if (index.size !== manifest.atoms.length) throw damagedBuild(`${SEARCH_INDEX_FILE} is not that of ${MANIFEST_FILE}`);
  const atoms = manifest.atoms.map((atom) => {
    const at = (level: Level): string => textOf(files, atom.projection[level]);
    return { atom, text: { summary: at("summary"), core: at("core"), full: at("full") } };
  });
  const subjects = readSubjects(textOf(files, SUBJECTS_FILE));
  const harvests = harvestCards(manifest, subjects).map(({ skill }) => harvestPath(skill));
  return {
    manifest,
    atoms: withTerms(atoms, index),
    subjects: new Map(subjects.map(({ path, subject }) => [path, subject])),
    paths: [SEARCH_INDEX_FILE, SUBJECTS_FILE, ...harvests],
  };
}

function withTerms(atoms: readonly Omit<StoredAtom, "terms">[], index: SearchIndex | Shard): StoredAtom[] {
  const counts = countsByAtom(index.size, index.terms());
  return atoms.map((atom, place) => {
    const lengths = SEARCH_FIELDS.map((_, field) => index.fieldLength(place, field));
    return { ...atom, terms: { counts: counts[place] as Uint32Array, lengths } };
  });
}

/** Those that the root leads to. A pass may have put others in their folder. */
function indexFiles(files: BuildFiles): Set<string> {
  const link = new RegExp(`<(?:atom|cluster) [^>]*?href="(${SUB_INDEX_FOLDER}/[^"#]+)`, "g");
  const paths = new Set([INDEX_FILE]);
  for (const path of paths) for (const [, linked = ""] of textOf(files, path).matchAll(link)) paths.add(linked);
  return paths;
}

/** With any byte order mark, which is then part of the text. */
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

function textOf(files: BuildFiles, path: string): string {
  return utf8.decode(files.read(path));
}
