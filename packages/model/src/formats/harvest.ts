import { type Atom, CARD_KEYS, type Card } from "../atom.ts";
import { groupBy } from "../collections.ts";
import { skillFinder } from "../skills.ts";
import { compareText } from "../text.ts";
import type { Manifest } from "./manifest.ts";
import type { Subject } from "./subjects.ts";
import { quoteYaml, quoteYamlList } from "./yaml-scalar.ts";

/** A file that has cards, with all that an agent needs to choose among its sections. */
export interface HarvestedFile extends Subject {
  libraries: string[];
  /** In the order of their sections. `id` and `tokens` are those of the atom that the card loads. */
  cards: (Card & { id: string; tokens: number })[];
}

/** The files that have cards, by skill and then by path, in byte order. */
export function harvestCards({ atoms }: Manifest, subjects: readonly Subject[]): HarvestedFile[] {
  if (!atoms.some(({ cards }) => cards)) return [];
  const skillOf = skillFinder(atoms);
  const subjectOf = new Map(subjects.map(({ path, subject }) => [path, subject]));
  const files = [...groupBy(atoms, ({ source }) => source.path)].flatMap(([path, inFile]) => {
    const cards = inFile
      .filter((atom) => atom.cards)
      .sort((a, b) => a.source.lines[0] - b.source.lines[0])
      .flatMap(cardsOf);
    if (!cards[0]) return [];
    const libraries = [...new Set(inFile.flatMap((atom) => atom.libraries ?? []))];
    return { skill: skillOf(cards[0].id), path, subject: subjectOf.get(path) ?? "", libraries, cards };
  });
  return files.sort((a, b) => compareText(a.skill ?? "", b.skill ?? "") || compareText(a.path, b.path));
}

function cardsOf({ id, tokens, cards = [] }: Atom): HarvestedFile["cards"] {
  return cards.map((card) => ({ ...card, id, tokens: tokens.full }));
}

/** A YAML list. Harvests can be joined end to end. */
export function writeHarvest(files: readonly HarvestedFile[]): string {
  const lines = files.flatMap(({ path, subject, libraries, cards }) => [
    `- path: ${quoteYaml(path)}`,
    `  subject: ${quoteYaml(subject)}`,
    ...(libraries.length > 0 ? [`  libraries: ${quoteYamlList(libraries)}`] : []),
    "  cards:",
    ...cards.flatMap((card) => [
      ...CARD_KEYS.map((key, index) => `    ${index === 0 ? "-" : " "} ${key}: ${quoteYaml(card[key])}`),
      `      id: ${quoteYaml(card.id)}`,
      `      tokens: ${card.tokens}`,
    ]),
  ]);
  return lines.map((line) => `${line}\n`).join("");
}
