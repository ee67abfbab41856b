import { sum } from "@skillpress/model/collections";
import { countIn, FIELD_MAX, FIELD_SHIFT, SEARCH_FIELDS, type SearchField } from "@skillpress/model/search/fields";
import { compoundsOf, negated, termsOf } from "@skillpress/model/search/terms";
import type { Index } from "./joined-index.ts";

/** BM25F, tuned on the even-numbered half of the benchmark's queries. docs/search.md gives the reasons. */
const TUNING = {
  weights: { name: 6, description: 6, card: 4, tags: 4, heading: 2, text: 1, code: 1 } as Record<SearchField, number>,
  /** How slowly repeats in an atom stop counting (BM25's k1). */
  saturation: 3,
  /** How fully a long body, and a long description, are discounted (BM25's b). */
  bodyDiscount: 0.9,
  headDiscount: 0.4,
  /** How slowly repeats in the query stop counting (BM25's k3). */
  querySaturation: 8,
  /** How much of a section's score is its file's. */
  fileInSection: 0.25,
  /** How much of a skill's score may be its best reference's. */
  referenceInSkill: 0.1,
  /** A document that is split is mostly a container, and ranks below its best section. */
  splitDocument: 0.6,
  /** A section is cheaper to load than its file, so it wins a close call. */
  sectionScale: 1.1,
  /** What a word costs an atom whose description says that it is not for it. One in a description earns about 2.7. */
  boundary: 1.5,
  /** The share of what a query could earn that a match needs to be trusted. */
  convincing: 0.45,
};

export interface QueryTerm {
  key: number;
  word: string;
  /** Among files, and among sections. */
  weights: [number, number];
  postings: Uint32Array;
}

const FIELDS = SEARCH_FIELDS.length;
const FIRST_BODY_FIELD = SEARCH_FIELDS.indexOf("heading");
const WEIGHTS = SEARCH_FIELDS.map((name) => TUNING.weights[name]);
/** The bits of a term's counts that are for what an atom says of itself. */
const DECLARED = 2 ** (FIELD_SHIFT[FIRST_BODY_FIELD] as number) - 1;

/** Scores every atom of an index against a query. */
export class Ranker {
  /** Each atom's parent, or -1. */
  readonly #parents: Int32Array;
  readonly #isSection: Uint8Array;
  readonly #isSplitDocument: Uint8Array;
  /** By atom, the length of its body, whose three fields count as one. */
  readonly #bodies: Float32Array;
  /** The length of each field among files, and then among sections, which are measured against each other. */
  readonly #averages: Float64Array;
  readonly #files: number;

  constructor(readonly index: Index) {
    const { size } = index;
    this.#parents = new Int32Array(size);
    this.#isSection = new Uint8Array(size);
    this.#isSplitDocument = new Uint8Array(size);
    this.#bodies = new Float32Array(size);
    const totals = new Float64Array(2 * FIELDS);
    const holders = new Float64Array(2 * FIELDS);
    let sections = 0;
    for (let atom = 0; atom < size; atom++) {
      const group = index.role(atom) === "section" ? 1 : 0;
      const parent = index.parent(atom);
      this.#parents[atom] = parent;
      this.#isSection[atom] = group;
      sections += group;
      if (group === 1 && index.role(parent) === "document") this.#isSplitDocument[parent] = 1;
      let body = 0;
      for (let field = FIRST_BODY_FIELD; field < FIELDS; field++) body += index.fieldLength(atom, field);
      this.#bodies[atom] = body;
      for (let field = 0; field < FIELDS; field++) {
        const length = field < FIRST_BODY_FIELD ? index.fieldLength(atom, field) : body;
        totals[group * FIELDS + field] = (totals[group * FIELDS + field] as number) + length;
        holders[group * FIELDS + field] = (holders[group * FIELDS + field] as number) + Math.min(length, 1);
      }
    }
    this.#averages = totals.map((total, at) => total / (holders[at] as number) || 1);
    this.#files = size - sections;
  }

  /** What an atom is part of that is part of nothing, or else the atom: the last of its `lineage`. */
  wholeOf(atom: number): number {
    const parent = this.#parents[atom] as number;
    if (parent < 0) return atom;
    const above = this.#parents[parent] as number;
    return above >= 0 ? above : parent;
  }

  /** The query's distinct terms. Two words are also one term where some atom names or describes itself so. */
  parse(query: string): QueryTerm[] {
    const repeats = new Map<number, { word: string; count: number }>();
    const compounds = compoundsOf(query).filter(({ key }) => isDeclared(this.index.postings(key)));
    for (const { key, word, isFragment } of [...termsOf(query), ...compounds]) {
      if (!isFragment)
        repeats.set(key, { word: repeats.get(key)?.word ?? word, count: (repeats.get(key)?.count ?? 0) + 1 });
    }
    return [...repeats].map(([key, { word, count }]): QueryTerm => {
      const postings = this.index.postings(key);
      const emphasis = (count * (TUNING.querySaturation + 1)) / (count + TUNING.querySaturation);
      const [amongFiles, amongSections] = this.#rarity(postings);
      return { key, word, postings, weights: [emphasis * amongFiles, emphasis * amongSections] };
    });
  }

  /** Zero for an atom that has none of the terms. */
  score(terms: readonly QueryTerm[]): Float64Array {
    const own = new Float64Array(this.index.size);
    for (const { postings, weights } of terms) {
      for (let at = 0; at < postings.length; at += 2) {
        const atom = postings[at] as number;
        const weight = weights[this.#isSection[atom] as 0 | 1];
        own[atom] = (own[atom] as number) + weight * this.#strength(atom, postings[at + 1] as number);
      }
    }
    return this.#withinBoundaries(this.#inContext(own), terms);
  }

  /** What a term adds to an atom's own score. */
  earned(atom: number, { postings, weights }: QueryTerm): number {
    return weights[this.#isSection[atom] as 0 | 1] * this.#strength(atom, countsOf(atom, postings));
  }

  /** The atoms whose descriptions say that they are not for a term. */
  rejecting({ key }: QueryTerm): number[] {
    return [...this.index.postings(negated(key))].filter((_, at) => at % 2 === 0);
  }

  /** Whether a term is in what an atom says of itself: its name, description, cards or tags. */
  declares(atom: number, { postings }: QueryTerm): boolean {
    return (countsOf(atom, postings) & DECLARED) > 0;
  }

  /** For each atom, the weight among files of the terms that it `declares`. */
  declared(terms: readonly QueryTerm[]): Float64Array {
    const totals = new Float64Array(this.index.size);
    for (const { postings, weights } of terms) {
      for (let at = 0; at < postings.length; at += 2) {
        const atom = postings[at] as number;
        if ((postings[at + 1] as number) & DECLARED) totals[atom] = (totals[atom] as number) + weights[0];
      }
    }
    return totals;
  }

  /**
   * Whether a score is a large share of the most that the terms could earn. Each further word of a long task is
   * likelier to be a detail that no skill names, so that most is the root of a sum of squares, and not the plain sum.
   */
  isConvincing(score: number, terms: readonly QueryTerm[]): boolean {
    const most = (TUNING.saturation + 1) * Math.sqrt(sum(terms, ({ weights }) => weights[0] ** 2));
    return score > 0 && score >= TUNING.convincing * most;
  }

  /** The terms that an atom has, and where, by how much each adds to its score. */
  explain(atom: number, terms: readonly QueryTerm[]): { term: string; fields: SearchField[] }[] {
    return terms
      .map((term) => ({ word: term.word, earned: this.earned(atom, term), counts: countsOf(atom, term.postings) }))
      .filter(({ counts }) => counts > 0)
      .sort((a, b) => b.earned - a.earned)
      .map(({ word, counts }) => ({
        term: word,
        fields: SEARCH_FIELDS.filter((_, field) => countIn(counts, field) > 0),
      }));
  }

  /** Counted apart for files and sections, so that a word is no commoner for its file being split. */
  #rarity(postings: Uint32Array): [number, number] {
    let sections = 0;
    for (let at = 0; at < postings.length; at += 2) sections += this.#isSection[postings[at] as number] as number;
    const among = (all: number, holders: number): number => Math.log(1 + (all - holders + 0.5) / (holders + 0.5));
    return [among(this.#files, postings.length / 2 - sections), among(this.index.size - this.#files, sections)];
  }

  #strength(atom: number, counts: number): number {
    let frequency = 0;
    for (let field = 0; field < FIELDS; field++) {
      const count = (counts >>> (FIELD_SHIFT[field] as number)) & (FIELD_MAX[field] as number);
      if (count > 0) frequency += count * this.#worth(atom, field);
    }
    return (frequency * (TUNING.saturation + 1)) / (frequency + TUNING.saturation);
  }

  /** Of one occurrence, in single precision. */
  #worth(atom: number, field: number): number {
    const isBody = field >= FIRST_BODY_FIELD;
    const length = isBody ? (this.#bodies[atom] as number) : this.index.fieldLength(atom, field);
    const relativeLength = length / (this.#averages[(this.#isSection[atom] as number) * FIELDS + field] as number);
    const discount = isBody ? TUNING.bodyDiscount : TUNING.headDiscount;
    return Math.fround((WEIGHTS[field] as number) / (1 - discount + discount * relativeLength));
  }

  /** A section gains from being in a file that fits, and a skill from having a reference that does. */
  #inContext(own: Float64Array): Float64Array {
    const scores = own.slice();
    for (let atom = 0; atom < own.length; atom++) {
      const score = own[atom] as number;
      if (score === 0) continue;
      const parent = this.#parents[atom] as number;
      const parents = parent < 0 ? 0 : (own[parent] ?? 0);
      if (this.#isSection[atom])
        scores[atom] = TUNING.sectionScale * (score + TUNING.fileInSection * (parents - score));
      else if (parent >= 0) {
        const lifted = parents + TUNING.referenceInSkill * Math.max(0, score - parents);
        scores[parent] = Math.max(scores[parent] as number, lifted);
      }
      if (this.#isSplitDocument[atom]) scores[atom] = score * TUNING.splitDocument;
    }
    return scores;
  }

  /** "Not for X" in a description counts against its atom, and against each part of that atom. */
  #withinBoundaries(scores: Float64Array, terms: readonly QueryTerm[]): Float64Array {
    const penalties = new Map<number, number>();
    for (const term of terms) {
      for (const atom of this.rejecting(term))
        penalties.set(atom, (penalties.get(atom) ?? 0) + TUNING.boundary * term.weights[0]);
    }
    if (penalties.size === 0) return scores;
    const wholes = new Set([...penalties.keys()].map((atom) => this.wholeOf(atom)));
    return scores.map((score, atom) => {
      if (score === 0 || !wholes.has(this.wholeOf(atom))) return score;
      const penalty = sum(lineage(this.index, atom), (holder) => penalties.get(holder) ?? 0);
      return Math.max(0, score - penalty);
    });
  }
}

/** An atom, and each that it is part of: at most a section, its document and their skill. */
export function lineage(index: Index, atom: number): number[] {
  const atoms = [atom];
  for (let up = index.parent(atom); up >= 0 && atoms.length < 3; up = index.parent(up)) atoms.push(up);
  return atoms;
}

function isDeclared(postings: Uint32Array): boolean {
  return postings.some((counts, at) => at % 2 === 1 && (counts & DECLARED) > 0);
}

function countsOf(atom: number, postings: Uint32Array): number {
  let [low, high] = [0, postings.length / 2];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((postings[2 * middle] as number) < atom) low = middle + 1;
    else high = middle;
  }
  return postings[2 * low] === atom ? (postings[2 * low + 1] as number) : 0;
}
