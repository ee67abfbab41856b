import { posix } from "node:path";
import type { Atom, Card } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import type { Manifest } from "@skillpress/model/formats/manifest";
import { packageKey, slug } from "./names.ts";

export interface Section {
  anchor: string;
  /** The anchor as a slug, less the words that it takes from its file's name. */
  topic: string;
  cards: Card[];
}

export interface CardFile {
  path: string;
  skill: Atom | undefined;
  /** The file's name and the first clause of its subject, as a slug. */
  topic: string;
  libraries: string[];
  sections: Section[];
}

export function cardFiles({ atoms, files }: Manifest): CardFile[] {
  const byId = new Map(atoms.map((atom) => [atom.id, atom]));
  const byPath = groupBy(atoms, ({ source }) => source.path);
  return files.flatMap(({ path, atom: id }) => {
    const atom = byId.get(id);
    const cards = (byPath.get(path) ?? []).flatMap((each) => each.cards ?? []);
    if (!atom || cards.length === 0) return [];
    const name = slug(posix.parse(path).name);
    const sections = [...groupBy(cards, ({ anchor }) => anchor)].map(([anchor, own]) => ({
      anchor,
      topic: slug(anchor).replace(new RegExp(`^${name}-`), ""),
      cards: own,
    }));
    return {
      path,
      skill: atom.role === "skill" ? atom : byId.get(atom.parent ?? ""),
      topic: `${name}-${slug(atom.description.split(/[;:,]|\. /)[0] ?? "")}`,
      libraries: (atom.libraries ?? []).map(packageKey),
      sections,
    };
  });
}
