import { itemsOf, partOf, textOf } from "@skillpress/compiler/markdown";
import { CARD_KEYS } from "@skillpress/model/atom";
import { isRecord } from "@skillpress/model/collections";
import type { Position } from "@skillpress/model/diagnostic";
import { activeExtensions } from "../protocol/extensions.ts";
import type { CheckedFile, Repo } from "../repo.ts";
import type { Report } from "../rule.ts";

type CardKey = (typeof CARD_KEYS)[number];

export interface Field {
  key: CardKey | "subject";
  /** On one line. Empty for a key without a value. */
  text: string;
  at: Position;
  path: (string | number)[];
}

/** A card as it was written: a key that it lacks is absent. */
export type CardFields = Partial<Record<CardKey, Field>>;

/** A file that is only expected to have frontmatter gets `lazyload/missing-subject` and no more. */
export function usesLazyload(file: CheckedFile, repo: Repo): boolean {
  return file.frontmatter !== undefined && activeExtensions(file, repo).has("lazyload");
}

/** Makes a rule's `checkFile`, which passes over files that do not use the extension. */
export function inCardFiles(
  check: (file: CheckedFile, repo: Repo) => Iterable<Report>,
): (file: CheckedFile, repo: Repo) => Iterable<Report> {
  return (file, repo) => (usesLazyload(file, repo) ? check(file, repo) : []);
}

export function subjectOf(file: CheckedFile): Field | undefined {
  return fieldAt(file, [], "subject");
}

/** Each mapping in `index`, even one that the compiler passes over for want of an anchor. */
export function cardsOf(file: CheckedFile): CardFields[] {
  const { index } = file.data;
  if (!Array.isArray(index)) return [];
  return index.flatMap<CardFields>((entry, position) =>
    isRecord(entry) ? Object.fromEntries(CARD_KEYS.map((key) => [key, fieldAt(file, ["index", position], key)])) : [],
  );
}

/** The fields that are written in the terse style: `subject` and each `problem`. */
export function terseFields(file: CheckedFile): Field[] {
  return [subjectOf(file), ...cardsOf(file).map(({ problem }) => problem)].flatMap((field) => field ?? []);
}

/** The four fields of a card that are ordinary prose. */
export function proseFields(card: CardFields): Field[] {
  return [card.what, card.use_when, card.avoid_when, card.expected].flatMap((field) => field ?? []);
}

function fieldAt(file: CheckedFile, parent: Field["path"], key: Field["key"]): Field | undefined {
  const located = [...parent, key].reduce(partOf, file.header);
  if (located.value === undefined) return undefined;
  const text = itemsOf(located)
    .flatMap(({ value }) => textOf(value) ?? [])
    .join("; ");
  return { key, text, at: located.at(), path: [...parent, key] };
}
