import { sum } from "@skillpress/model/collections";
import type { Candidate } from "./candidates.ts";
import { holdsLine } from "./document.ts";
import { PURPOSES } from "./purpose.ts";
import type { Size } from "./size.ts";

/** A candidate, and what moving it frees once its pointer is paid for. */
export interface Option extends Size {
  candidate: Candidate;
}

/** Less is not worth a file of its own, nor the agent's trip to it. The second is for when nothing else will do. */
const WORTH_A_FILE: Size = { tokens: 50, lines: 10 };
const BARELY_WORTH_A_FILE: Size = { tokens: 15, lines: 3 };
/** Each move leaves four lines, so a body of 500 has room for no more. */
const MOST_MOVES = 125;
const MOST_OPTIONS = 1000;

/**
 * The sections to move so as to free `needed`, in source order. All that can move, if that is not enough.
 * `spare` tokens more are freed, as room for the next edit, where that takes no more of the sections most needed.
 */
export function choose(options: readonly Option[], needed: Size, spare: number): Option[] {
  const tight = chooseFor(options, needed);
  const wanted = { ...needed, tokens: needed.tokens + spare };
  if (shortfall(tight, needed) > 0 || shortfall(tight, wanted) === 0) return tight;
  const roomy = chooseFor(options, wanted);
  const ranks = (chosen: Option[]): number[] =>
    chosen
      .map(({ candidate }) => candidate.rank)
      .filter((rank) => rank > PURPOSES.table.rank)
      .sort((a, b) => b - a);
  const allowed = ranks(tight);
  const isNoWorse = ranks(roomy).every((rank, index) => rank <= (allowed[index] ?? 0));
  return isNoWorse && shortfall(roomy, wanted) === 0 ? roomy : tight;
}

function chooseFor(options: readonly Option[], needed: Size): Option[] {
  const largest = options.toSorted((a, b) => b.tokens - a.tokens).slice(0, MOST_OPTIONS);
  const freeing = (least: Size): Option[] =>
    largest.filter(
      ({ tokens, lines }) =>
        (needed.tokens > 0 && tokens >= least.tokens) || (needed.lines > 0 && lines >= least.lines),
    );
  const [large, all] = [freeing(WORTH_A_FILE), freeing(BARELY_WORTH_A_FILE)];
  // A small table goes before a step does.
  const asides = all.filter(
    (option) => option.candidate.rank <= (large.includes(option) ? PURPOSES.topic.rank : PURPOSES.table.rank),
  );
  let chosen: Option[] = [];
  for (const pool of [large.filter((option) => asides.includes(option)), asides, large, all]) {
    chosen = gather(pool, needed);
    if (shortfall(chosen, needed) === 0) break;
  }
  return chosen.sort((a, b) => a.candidate.lines[0] - b.candidate.lines[0]);
}

function gather(worthwhile: readonly Option[], needed: Size): Option[] {
  const lack = (chosen: readonly Option[]): number => shortfall(chosen, needed);
  let chosen: Option[] = [];
  for (const rank of [...new Set(worthwhile.map(({ candidate }) => candidate.rank))].sort()) {
    const ranked = worthwhile.filter(({ candidate }) => candidate.rank === rank);
    while (lack(chosen) > 0) {
      const trials = ranked
        .filter((option) => !chosen.some((other) => contains(other, option)))
        .map((option) => [...chosen.filter((other) => !contains(option, other)), option])
        .filter((trial) => trial.length <= MOST_MOVES)
        .map((trial) => ({ trial, lacks: lack(trial), frees: total(trial, "tokens") }));
      // The least that is enough, or else the most there is.
      const [best] = trials.sort((a, b) => a.lacks - b.lacks || a.frees - b.frees);
      if (!best || best.lacks >= lack(chosen)) break;
      chosen = best.trial;
    }
  }

  // A late, large move may have made an earlier one needless, or too large. The most needed come back first.
  for (const option of chosen.toSorted((a, b) => b.candidate.rank - a.candidate.rank || a.tokens - b.tokens)) {
    const rest = chosen.filter((other) => other !== option);
    const parts = worthwhile.filter((part) => contains(option, part)).sort((a, b) => a.tokens - b.tokens);
    const pair = parts.filter((part) => part.candidate.section.parent === option.candidate.section).slice(-2);
    const smaller = [[], ...parts.map((part) => [part]), ...(2 * total(pair, "tokens") < option.tokens ? [pair] : [])];
    chosen = smaller.map((some) => [...rest, ...some]).find((trial) => lack(trial) === 0) ?? chosen;
  }

  // Among guesses, one whole topic is easier to follow than scraps of several.
  const isGuess = ({ candidate }: Option): boolean =>
    PURPOSES[candidate.purpose].assumed && candidate.rank <= PURPOSES.topic.rank;
  const sure = chosen.filter((option) => !isGuess(option));
  if (chosen.length - sure.length < 2) return chosen;
  const wholes = worthwhile.filter((option) => isGuess(option) && !sure.some((other) => contains(other, option)));
  const trials = wholes.toReversed().map((whole) => [...sure.filter((other) => !contains(whole, other)), whole]);
  return trials.find((trial) => lack(trial) === 0) ?? chosen;
}

/** The shares of each need that are still unmet, added up. */
function shortfall(chosen: readonly Option[], needed: Size): number {
  const unmet = (unit: keyof Size): number =>
    Math.max(0, needed[unit] - total(chosen, unit)) / Math.max(1, Math.abs(needed[unit]));
  return unmet("tokens") + unmet("lines");
}

function total(chosen: readonly Option[], unit: keyof Size): number {
  return sum(chosen, (option) => option[unit]);
}

function contains(outer: Option, inner: Option): boolean {
  return holdsLine(outer.candidate.lines, inner.candidate.lines[0]);
}
