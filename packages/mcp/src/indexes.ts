import { sum } from "@skillpress/model/collections";
import { wrapIndex, writeFoldedCluster } from "@skillpress/model/formats/index-xml";
import { INDEX_FILE } from "@skillpress/model/layout";
import type { BuildSet } from "@skillpress/runtime/build-set";
import type { Library } from "@skillpress/runtime/library/library";
import { Snapshot } from "./snapshot.ts";

export const PACK_INDEXES = "packs";

/** Every index that is served, by its path in a URI. An installed pack's are under `packs/<name>/`. */
export function indexesOf(library: Library): Map<string, () => string> {
  const indexes = new Map([[INDEX_FILE, () => indexOfPacks(library)]]);
  const add = (build: BuildSet | undefined, prefix: string): void => {
    if (!(build instanceof Snapshot)) return;
    for (const path of build.indexes) {
      // An href is read as a URI, so in a pack's index it must name the pack too.
      const text = (): string => build.read(path).toString();
      indexes.set(prefix + path, () => text().replace(/<[^<>]* href="/g, (start) => start + prefix));
    }
  };
  add(library.own, "");
  for (const { name, build } of library.packs) add(build, `${PACK_INDEXES}/${name}/`);
  return indexes;
}

/** The root index of a project that has no build of its own. */
function indexOfPacks({ packs, manifest: { atoms } }: Library): string {
  const clusters = packs.map(({ name, build: { manifest } }) => {
    const density = sum(manifest.atoms, ({ edges }) => edges.length) / (manifest.atoms.length || 1);
    return writeFoldedCluster({ name, density, href: `${PACK_INDEXES}/${name}/${INDEX_FILE}` });
  });
  return wrapIndex({ total: atoms.length, totalTokens: sum(atoms, ({ tokens }) => tokens.full) }, clusters);
}
