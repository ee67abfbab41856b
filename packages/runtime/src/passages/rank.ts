import type { Atom } from "@skillpress/model/atom";
import { sum } from "@skillpress/model/collections";
import type { BuildSet } from "../build-set.ts";
import type { Graph } from "../resolve/graph.ts";
import type { Match } from "../resolve/matches.ts";
import type { QueryTerm } from "../search/ranker.ts";
import { chaptersAround, type Passage } from "./outline.ts";
import { scorePassages } from "./score.ts";
import { openSource, type SourceFile } from "./source-file.ts";
import { namesIntroduction } from "./wording.ts";

export interface RankedPassage {
  file: SourceFile;
  passage: Passage;
  /** The smallest atom that holds it. */
  atom: Atom;
  tokens: number;
  /** How likely the task is to need it. One skill's add up to 1. */
  chance: number;
  /** Whether it is worth room that is left over: a skill's own text is, and a reference's only if it matches. */
  isWorthLoading: boolean;
}

/** What each sign adds to the logarithm of a passage's chance. Fitted on half of the benchmark's requests. */
const WEIGHTS = { words: 1.6, section: 1.9, ownFile: 1.6, introduction: -0.8, size: 0.8 };
/** How many of a skill's references, and of their sections, are cut into passages. */
const MAX_FILES = 6;
const MAX_SECTIONS = 16;
/** In tokens. Of a longer SKILL.md, only the sections that match are. */
const MAX_WHOLE_FILE = 30_000;
/** An atom that scores over this share of the best part is wanted whole. */
const CLOSE_MATCH = 0.75;
/** Under this, a passage of a reference is only padding. */
const LEAST_CHANCE = 0.004;

/** The passages of a skill's own file and of its best references. */
export function rankPassages(
  build: BuildSet,
  graph: Graph,
  match: Match,
  terms: readonly QueryTerm[],
): RankedPassage[] {
  const fileOf = (atom: Atom): Atom => (atom.role === "section" && graph.atom(atom.parent as string)) || atom;
  const scores = new Map(match.hits.map(({ atom, score }) => [atom, score / (match.hits[0]?.score ?? 1)]));
  const references = [...scores.keys()].map(fileOf).filter((file) => file !== match.atom);
  const files = [match.atom, ...[...new Set(references.slice(0, MAX_SECTIONS))].slice(0, MAX_FILES)];
  const found = files.flatMap((fileAtom) => {
    const file = openSource(build, fileAtom);
    const isAllRead = fileAtom === match.atom && (fileAtom.tokens.full <= MAX_WHOLE_FILE || scores.size === 0);
    return file.outline.passages
      .map((passage) => ({ file, passage, atom: file.atomAt(passage.blocks[0]?.first ?? 0) }))
      .filter(({ atom }) => isAllRead || scores.has(atom));
  });

  const words = scorePassages(
    found.map(({ passage }) => passage),
    terms,
  );
  // The root keeps the many words of a long task from drowning the other signs.
  const scale = Math.sqrt(words.reduce((most, score) => Math.max(most, score), 0)) || 1;
  const ranked = found.map(({ file, passage, atom }, at) => {
    const tokens = sum(passage.blocks, (block) => block.tokens);
    const isOwn = file.atom === match.atom;
    // A split file's score is that of all its sections, so it says little about the lines before them.
    const section = atom === file.atom && file.sections.length > 0 ? 0.5 : (scores.get(atom) ?? 0);
    const isIntroduction = chaptersAround(passage).some(({ heading }) => heading && namesIntroduction(heading.text));
    const odds = Math.exp(
      (WEIGHTS.words * (words[at] as number)) / scale +
        WEIGHTS.section * section +
        WEIGHTS.ownFile * Number(isOwn) +
        WEIGHTS.introduction * Number(isIntroduction) +
        WEIGHTS.size * Math.log(tokens + 1),
    );
    // A section may match by its card, or a file by its description, with none of the words in its text.
    const matches = (words[at] as number) > 0 || section > CLOSE_MATCH;
    return { file, passage, atom, tokens, odds, isOwn, matches };
  });
  const total = sum(ranked, ({ odds }) => odds);
  return ranked.map(({ odds, isOwn, matches, ...rest }) => ({
    ...rest,
    chance: odds / total,
    isWorthLoading: isOwn || (matches && odds / total >= LEAST_CHANCE),
  }));
}

/** The block of a passage that matches best, for where the whole has no room. */
export function bestBlock({ chapter, blocks }: Passage, terms: readonly QueryTerm[]): Passage {
  const parts = blocks.map((block) => ({ chapter, blocks: [block] }));
  const scores = scorePassages(parts, terms);
  return parts[scores.indexOf(Math.max(...scores))] as Passage;
}
