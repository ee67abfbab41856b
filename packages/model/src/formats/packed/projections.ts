import type { Atom, Level } from "../../atom.ts";
import { groupBy } from "../../collections.ts";
import { decodeText } from "../../decode.ts";
import { sourcePath } from "../../layout.ts";
import type { BuildFiles } from "./packed-build.ts";
import type { Shard } from "./shard.ts";
import { unpackText } from "./text.ts";

/** The text of every atom in a shard, by its place. Each source is read once. */
export function projectionsIn(shard: Shard, files: BuildFiles): { atom: Atom; text: Record<Level, string> }[] {
  const all = Array.from({ length: shard.size }, (_, place) => ({ atom: shard.atom(place), place }));
  const texts: Record<Level, string>[] = [];
  for (const [path, inFile] of groupBy(all, ({ atom }) => atom.source.path)) {
    const source = decodeText(files.read(sourcePath(path))).text;
    for (const { atom, place } of inFile) {
      const packed = shard.text(place);
      const at = (level: Level): string => unpackText(packed, level, atom.description, () => source);
      texts[place] = { summary: at("summary"), core: at("core"), full: at("full") };
    }
  }
  return all.map(({ atom, place }) => ({ atom, text: texts[place] as Record<Level, string> }));
}
