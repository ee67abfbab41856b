import { LEVELS } from "@skillpress/model/atom";
import { decodeText } from "@skillpress/model/decode";
import type { ShardAtom, ShardContents } from "@skillpress/model/formats/packed/shard-contents";
import { unpackText } from "@skillpress/model/formats/packed/text";
import { draftSearchIndex, finishSearchIndex, writeSearchRecord } from "@skillpress/model/formats/write-search-index";
import { SEARCH_INDEX_FILE } from "@skillpress/model/layout";
import type { AtomNode } from "../../link/node.ts";
import type { Artifact } from "../artifact.ts";
import type { Contents } from "../linked-build.ts";

const utf8 = new TextDecoder();

/** For a graph that was compiled for the packed layout. */
export function toShardContents({
  manifest,
  graph,
  subjects,
}: Pick<Contents, "manifest" | "graph" | "subjects">): ShardContents {
  return {
    atoms: manifest.atoms.map((atom, index): ShardAtom => {
      const { projections, terms } = (graph.nodes[index] as AtomNode).draft;
      return { atom, summary: projections.summary, text: projections.packed as Uint8Array, terms };
    }),
    files: manifest.files.map((file) => ({ ...file, subject: subjects.get(file.path) ?? "" })),
  };
}

/** Makes a projection or the search index as the other layout has it, for a pass that reads one. */
export function unpackedFiles(contents: Contents): (path: string) => Artifact["content"] | undefined {
  let byId: Map<string, ShardAtom> | undefined;
  let last = { path: "", text: "" };
  const readSource = (path: string): string => {
    if (last.path !== path) last = { path, text: decodeText(contents.sources.get(path)?.content as Uint8Array).text };
    return last.text;
  };
  return (path) => {
    byId ??= new Map(toShardContents(contents).atoms.map((each) => [each.atom.id, each]));
    if (path === SEARCH_INDEX_FILE) return searchIndexOf([...byId.values()]);
    const found = byId.get(path.split("/", 2).join("/"));
    const level = LEVELS.find((each) => found?.atom.projection[each] === path);
    if (!found || !level) return undefined;
    const { description, source } = found.atom;
    return unpackText(JSON.parse(utf8.decode(found.text)), level, description, () => readSource(source.path));
  };
}

function searchIndexOf(all: readonly ShardAtom[]): Uint8Array {
  const atoms = all.map(({ atom }) => atom);
  const lengths = all.map(({ terms }) => terms.lengths);
  const counts = all.map(({ terms }) => terms.counts);
  return finishSearchIndex(draftSearchIndex(atoms, lengths, atoms.map(writeSearchRecord)), counts);
}
