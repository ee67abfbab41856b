import type { Atom } from "@skillpress/model/atom";
import { type Manifest, writeManifest, writeManifestLine } from "@skillpress/model/formats/manifest";
import { type PackInfo, writePackYaml } from "@skillpress/model/formats/pack-yaml";
import { scopeOf } from "@skillpress/model/ids";
import { INDEX_FILE, PACK_FILE, SEARCH_INDEX_FILE, sourcePath } from "@skillpress/model/layout";
import { compareText } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import type { AtomCache } from "../cache/atom-cache.ts";
import { digestOf } from "../cache/digest.ts";
import { Memo, remembering } from "../memo.ts";
import { type Artifacts, hashed } from "./artifact.ts";
import { BuildFiles } from "./build-files.ts";
import { layOutIndexes } from "./index-layout.ts";
import { type OfflineInput, offlineFiles } from "./offline.ts";
import { searchFile, searchFileHere } from "./search-file.ts";
import { type AtomText, WrittenAtom } from "./written-atom.ts";

interface EmitInput {
  pack: PackInfo;
  manifest: Manifest;
  /** In the order of the manifest's atoms. */
  texts: AtomText[];
  /** By source path. */
  sources: Artifacts;
  indexBudget: number | "none";
  offline: OfflineInput;
  atomCache?: AtomCache;
  /** Those of the last build. */
  files?: BuildFiles;
  beginWriting?: (files: Artifacts) => boolean;
  /** Further files, made from the rest and checksummed with them. */
  more?: (emitted: Emitted) => Artifacts;
}

export interface Emitted {
  artifacts: Artifacts;
  /** Of the root index. */
  indexTokens: number;
}

const fileLine = remembering(writeManifestLine);
const writtenBefore = new Memo<Atom, WrittenAtom>();

/** Turns linked and projected atoms into the files of a build, in memory. */
export async function emit(input: EmitInput): Promise<Emitted> {
  const { pack, manifest, texts, sources, indexBudget, offline, more, atomCache, files = new BuildFiles() } = input;
  const { atoms } = manifest;
  const written = atoms.map((atom, index) => {
    const text = texts[index] as AtomText;
    return (
      writtenBefore.get(atom) ?? writtenBefore.set(atom, atomCache?.write(atom, text) ?? new WrittenAtom(atom, text))
    );
  });
  const lastSearch = files.artifacts.get(SEARCH_INDEX_FILE);
  files.startWith(written);
  const { artifacts } = files;
  for (const [path, { content, executable }] of sources) {
    const hash = digestOf(content);
    files.add(sourcePath(path), executable ? { content, executable, sha256: hash } : { content, sha256: hash });
  }
  // What the second thread can work on comes first: writing these files, or else the search index.
  const search = input.beginWriting?.(artifacts) ? searchFileHere(written) : searchFile(written, lastSearch);

  const add = (path: string, content: string | Uint8Array): void => files.add(path, hashed(content));
  const atomLines = written.map(({ shares }) => shares.manifestLine);
  files.addManifest(writeManifest(manifest, atomLines, manifest.files.map(fileLine)));

  const entries = written.map(({ entry }) => entry);
  const { root, subIndexes } = layOutIndexes(entries, indexBudget === "none" ? Number.POSITIVE_INFINITY : indexBudget);
  for (const [path, content] of subIndexes) add(path, content);
  add(INDEX_FILE, root);

  const namespaces = [...new Set(atoms.map(({ id }) => scopeOf(id)))].sort(compareText);
  add(PACK_FILE, writePackYaml({ ...pack, atoms: atoms.length, namespaces }));
  for (const [path, text] of offlineFiles(manifest, offline)) add(path, text);
  const indexTokens = countTokens(root.toString());
  const finishChecksums = files.beginChecksums();
  files.add(SEARCH_INDEX_FILE, await search);
  for (const [path, { content }] of more?.({ artifacts, indexTokens }) ?? []) add(path, content);

  finishChecksums();
  return { artifacts, indexTokens };
}
