import { writeChecksums } from "@skillpress/model/formats/checksums";
import { type Manifest, writeManifest } from "@skillpress/model/formats/manifest";
import { type PackInfo, writePackYaml } from "@skillpress/model/formats/pack-yaml";
import { writeSearchIndex } from "@skillpress/model/formats/search-index";
import { sha256 } from "@skillpress/model/hash";
import { scopeOf } from "@skillpress/model/ids";
import {
  CHECKSUMS_FILE,
  INDEX_FILE,
  MANIFEST_FILE,
  PACK_FILE,
  SEARCH_INDEX_FILE,
  sourcePath,
} from "@skillpress/model/layout";
import type { AtomTerms } from "@skillpress/model/search/fields";
import { compareText } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { digestOf } from "../cache/digest.ts";
import { type Artifacts, hashOf } from "./artifact.ts";
import { atomFiles, type ProjectedText } from "./atom-files.ts";
import { layOutIndexes } from "./index-layout.ts";
import { type OfflineInput, offlineFiles } from "./offline.ts";

interface EmitInput {
  pack: PackInfo;
  manifest: Manifest;
  /** By id. */
  projections: Map<string, ProjectedText>;
  /** In the order of the manifest's atoms. */
  terms: AtomTerms[];
  /** By source path. */
  sources: Artifacts;
  indexBudget: number | "none";
  offline: OfflineInput;
  /** Further files, made from the rest and checksummed with them. */
  more?: (emitted: Emitted) => Artifacts;
}

export interface Emitted {
  artifacts: Artifacts;
  /** Of the root index. */
  indexTokens: number;
}

/** Turns linked and projected atoms into the files of a build, in memory. */
export function emit(input: EmitInput): Emitted {
  const { pack, manifest, projections, terms, sources, indexBudget, offline, more } = input;
  const artifacts: Artifacts = new Map();
  const add = (path: string, content: string | Uint8Array): void =>
    void artifacts.set(path, { content, sha256: sha256(content) });
  const projectionsOf = (id: string): ProjectedText => {
    const texts = projections.get(id);
    if (!texts) throw new Error(`${id} was not projected.`);
    return texts;
  };

  const made = manifest.atoms.map((atom) => atomFiles(atom, projectionsOf(atom.id)));
  for (const { files } of made) for (const file of files) artifacts.set(file[0], file[1]);
  const [atoms, atomLines] = [made.map(({ atom }) => atom), made.map(({ json }) => json)];
  for (const [path, source] of sources) {
    artifacts.set(sourcePath(path), { ...source, sha256: digestOf(source.content) });
  }

  const budget = indexBudget === "none" ? Number.POSITIVE_INFINITY : indexBudget;
  const { root, subIndexes } = layOutIndexes(atoms, (id) => projectionsOf(id).text.summary, budget);
  for (const [path, xml] of subIndexes) add(path, xml);
  add(INDEX_FILE, root);

  const namespaces = [...new Set(manifest.atoms.map(({ id }) => scopeOf(id)))].sort(compareText);
  add(PACK_FILE, writePackYaml({ ...pack, atoms: manifest.atoms.length, namespaces }));
  add(MANIFEST_FILE, writeManifest(manifest, atomLines));
  add(SEARCH_INDEX_FILE, writeSearchIndex(manifest.atoms, terms));
  for (const [path, text] of offlineFiles(manifest, offline)) add(path, text);
  const indexTokens = countTokens(root);
  for (const [path, { content }] of more?.({ artifacts, indexTokens }) ?? []) add(path, content);

  const hashes = new Map<string, string>();
  artifacts.forEach((artifact, path) => void hashes.set(path, hashOf(artifact)));
  add(CHECKSUMS_FILE, writeChecksums(hashes));
  return { artifacts, indexTokens };
}
