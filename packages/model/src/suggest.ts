import { distance } from "fastest-levenshtein";
import { compareText } from "./text.ts";

/** The candidate that a typing slip or a change of case would explain, if there is one. */
export function nearest(typed: string, candidates: Iterable<string>, maxEdits?: number): string | undefined {
  const wanted = typed.toLowerCase();
  let best: string | undefined;
  let bestEdits = maxEdits ?? Math.max(2, Math.floor(wanted.length / 3));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) > bestEdits) continue;
    const edits = distance(wanted, candidate.toLowerCase());
    const winsTie = edits === bestEdits && (best === undefined || compareText(candidate, best) < 0);
    if (edits < bestEdits || winsTie) [best, bestEdits] = [candidate, edits];
  }
  return best;
}

export function didYouMean(typed: string, candidates: Iterable<string>): string | undefined {
  const found = nearest(typed, candidates);
  return found === undefined ? undefined : `Did you mean "${found}"?`;
}
