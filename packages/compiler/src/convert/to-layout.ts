import { groupBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import type { BuildFiles } from "@skillpress/model/formats/packed/packed-build";
import type { ShardAtom } from "@skillpress/model/formats/packed/shard-contents";
import { packText } from "@skillpress/model/formats/packed/text";
import { sourcePath } from "@skillpress/model/layout";
import { Lines } from "@skillpress/model/markdown/lines";
import { sortByText } from "@skillpress/model/text";
import { type Artifacts, hashed } from "../emit/artifact.ts";
import type { ListedBuild } from "../emit/linked-build.ts";
import { packedFiles } from "../emit/packed/packed-files.ts";
import { plainTools } from "../emit/tools.ts";
import { WrittenAtom } from "../emit/written-atom.ts";
import { indexes } from "../passes/emit/indexes.ts";
import { manifest as manifestPass } from "../passes/emit/manifest.ts";
import { offline } from "../passes/emit/offline.ts";
import { searchIndex } from "../passes/emit/search-index.ts";
import type { StoredBuild } from "./stored-build.ts";

/** The files that only the `prime` layout has, or has in its own way. */
export async function toPrime(stored: StoredBuild, indexBudget: number | "none"): Promise<Artifacts> {
  const tools = plainTools();
  const atoms = stored.atoms.map(({ atom, text: { summary, core, full }, terms }) => {
    const files = { summary: hashed(summary), core: hashed(core), full: hashed(full) };
    return new WrittenAtom(atom, { projections: { summary, files }, terms });
  });
  const build: ListedBuild = { ...stored, atoms, tools, settings: { indexBudget } };
  const artifacts: Artifacts = new Map();
  for (const atom of atoms) atom.forEachFile((path, artifact) => artifacts.set(path, artifact));
  for (const pass of [searchIndex, manifestPass, indexes, offline]) {
    for (const [path, artifact] of await pass.emit(build)) artifacts.set(path, artifact);
  }
  return artifacts;
}

/** The same for the packed layout. */
export async function toPacked(
  stored: StoredBuild,
  indexBudget: number | "none",
  files: BuildFiles,
): Promise<Artifacts> {
  const atoms = [...groupBy(stored.atoms, ({ atom }) => atom.source.path)].flatMap(([path, inFile]) => {
    const source = new Lines(decodeText(files.read(sourcePath(path))).text);
    return inFile.map(({ atom, text, terms }): ShardAtom => {
      const packed = packText(text, atom.description, source, atom.source.lines);
      return { atom, summary: text.summary, text: Buffer.from(JSON.stringify(packed)), terms };
    });
  });
  const { manifest, subjects } = stored;
  const contents = {
    atoms: sortByText(atoms, ({ atom }) => atom.id),
    files: manifest.files.map((file) => ({ ...file, subject: subjects.get(file.path) ?? "" })),
  };
  const head = { name: manifest.name, version: manifest.version, index_budget: indexBudget };
  return new Map(await packedFiles(head, contents, plainTools().writeShards));
}
