import { once } from "@skillpress/model/collections";
import type { ReportAtom } from "../../html/data.ts";
import { projectionsOf } from "./embedded.ts";

function fold(text: string): string {
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/(?<=[a-z])[\u0300-\u036f]+/g, "");
}

export function wordsOf(query: string): string[] {
  return fold(query).split(/\s+/).filter(Boolean);
}

const bodies = new Map<ReportAtom, string>();

/** From the most telling to the least. */
const labelsOf = once(({ name, id, description, tags = [], kind, domain, source }: ReportAtom) =>
  [name, id, [description, ...tags, kind, domain, source.path].join(" ")].map(fold),
);

/** The atoms whose labels hold every word, best first. */
export function searchLabels(atoms: readonly ReportAtom[], words: string[]): ReportAtom[] {
  const phrase = words.join(" ");
  const ranked = atoms.flatMap((atom) => {
    const texts = labelsOf(atom);
    const places = words.map((word) => texts.findIndex((text) => text.includes(word)));
    if (places.includes(-1)) return [];
    const distance = texts.includes(phrase) ? -1 : Math.max(...places);
    return { atom, rank: distance + (atom.role === "section" ? 0.5 : 0) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ atom }) => atom);
}

/** The atoms whose full text holds every word. */
export async function searchBodies(
  atoms: readonly ReportAtom[],
  words: string[],
  signal: AbortSignal,
): Promise<ReportAtom[]> {
  const found: ReportAtom[] = [];
  for (const atom of atoms) {
    if (signal.aborted) break;
    const body = bodies.get(atom) ?? fold((await projectionsOf(atom)).full);
    bodies.set(atom, body);
    if (words.every((word) => body.includes(word))) found.push(atom);
  }
  return found;
}
