import { groupBy } from "@skillpress/model/collections";
import { wordsOf } from "./index-gist.ts";

const MAX_TOPICS = 40;
const ROUNDS = 3;
const NAME_WEIGHT = 2;
const LABEL_WORDS = 3;
/** In characters. A longer word is no use in a label. */
const MAX_WORD = 24;
/** A word that a larger share of the members has tells none apart. */
const MAX_SHARE = 0.25;

export type Term = [stem: string, spelling: string, weight: number];

/** A member's words, by their numbers, with weights that make a vector of length 1. */
interface Point<Member = unknown> {
  member: Member;
  words: { word: number; weight: number }[];
}

/** What a skill is sorted into a topic by. */
export function termsOf(name: string, description: string): Term[] {
  const terms = new Map<string, Term>();
  const add = (text: string, weight: number): void => {
    for (const { plain, stems, isNegation, isNumber } of wordsOf(text.replace(/[-_/]/g, " "))) {
      // What follows may be what the skill is not for.
      if (isNegation && weight !== NAME_WEIGHT) break;
      const stem = stems[0];
      if (stem && !isNegation && !isNumber && plain.length <= MAX_WORD) terms.set(stem, [stem, plain, weight]);
    }
  };
  add(description, 1);
  add(name, NAME_WEIGHT);
  return [...terms.values()];
}

/** Groups members by the words that they share (k-means over tf-idf), and labels each group with its weightiest. */
export function byTopic<Member>(members: readonly Member[], termsIn: (member: Member) => Term[]): [string, Member[]][] {
  const { points, spellings } = toPoints(members, termsIn);
  const size = spellings.length;
  let groups = firstGroups(points, size, Math.min(Math.ceil(1.25 * Math.sqrt(points.length)), MAX_TOPICS));
  const placed = points.filter(({ words }) => words.length > 0);
  for (let round = 0; round < ROUNDS; round++) {
    const centres = groups.map((group) => centreOf(group, size));
    groups = [...groupBy(placed, (point) => nearest(point, centres)).values()];
  }
  const topics = groups.map((group): [string, Point<Member>[]] => {
    const label = heaviest(totalOf(group, size), LABEL_WORDS).map((word) => spellings[word]);
    return [label.join(" "), group];
  });
  if (placed.length < points.length) topics.push(["other", points.filter(({ words }) => words.length === 0)]);
  return topics.map(([label, group]) => [label, group.map(({ member }) => member)]);
}

function toPoints<Member>(
  members: readonly Member[],
  termsIn: (member: Member) => Term[],
): { points: Point<Member>[]; spellings: string[] } {
  const uses = groupBy(members.flatMap(termsIn), (term) => term[0]);
  const shared = new Map<string, { word: number; rarity: number }>();
  const spellings: string[] = [];
  uses.forEach((terms, stem) => {
    if (terms.length === 1 || terms.length > MAX_SHARE * members.length) return;
    // Rounded, since the last digits of a logarithm may differ between machines.
    shared.set(stem, { word: spellings.length, rarity: Math.round(8 * Math.log(members.length / terms.length)) });
    spellings.push(((terms.find((term) => term[2] === NAME_WEIGHT) ?? terms[0]) as Term)[1]);
  });
  const points = members.map((member) => {
    const words: Point["words"] = [];
    for (const term of termsIn(member)) {
      const found = shared.get(term[0]);
      if (found) words.push({ word: found.word, weight: term[2] * found.rarity });
    }
    const length = Math.sqrt(words.reduce((total, { weight }) => total + weight * weight, 0));
    for (const each of words) each.weight /= length;
    return { member, words };
  });
  return { points, spellings };
}

/** Again and again, the points not yet taken that share the weightiest word. */
function firstGroups<Member>(points: readonly Point<Member>[], size: number, count: number): Point<Member>[][] {
  const groups: Point<Member>[][] = [];
  let left = points;
  while (groups.length < count) {
    const [seed] = heaviest(totalOf(left, size), 1);
    if (seed === undefined) break;
    const parts = groupBy(left, ({ words }) => words.some(({ word }) => word === seed));
    groups.push(parts.get(true) ?? []);
    left = parts.get(false) ?? [];
  }
  return groups;
}

function nearest({ words }: Point, centres: readonly Float64Array[]): number {
  const likeness = centres.map((centre) =>
    words.reduce((total, { word, weight }) => total + weight * (centre[word] as number), 0),
  );
  return likeness.indexOf(Math.max(...likeness));
}

function centreOf(points: readonly Point[], size: number): Float64Array {
  const total = totalOf(points, size);
  const length = Math.sqrt(total.reduce((squares, weight) => squares + weight * weight, 0));
  return total.map((weight) => weight / length);
}

function totalOf(points: readonly Point[], size: number): Float64Array {
  const total = new Float64Array(size);
  for (const { words } of points) for (const { word, weight } of words) total[word] = (total[word] as number) + weight;
  return total;
}

/** Takes the words out of `weights`. */
function heaviest(weights: Float64Array, count: number): number[] {
  const words: number[] = [];
  while (words.length < count) {
    const most = weights.reduce((a, b) => Math.max(a, b), 0);
    if (most === 0) break;
    const word = weights.indexOf(most);
    words.push(word);
    weights[word] = 0;
  }
  return words;
}
