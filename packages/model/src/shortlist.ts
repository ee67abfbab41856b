import { oncePerObject } from "./collections.ts";
import { compareText } from "./text.ts";

/** A list, or the keys of a map. */
export type NameList = readonly string[] | ReadonlyMap<string, unknown>;

const MOST_KEPT_WHOLE = 500;
const NEIGHBOURS_EACH_SIDE = 32;

/**
 * The names worth comparing with a typed one, for callers that may look up many. A slip leaves a name's start or its
 * end as it was, so of a long list these are the ones that sort beside it, read forwards and backwards. The list is
 * sorted once: pass the same object each time, and do not change it.
 */
export function shortlist(typed: string, names: NameList): readonly string[] {
  return shortlisterOf(names)(typed);
}

const shortlisterOf = oncePerObject((names: NameList): ((typed: string) => readonly string[]) => {
  const all = [...new Set("size" in names ? names.keys() : names)];
  if (all.length <= MOST_KEPT_WHOLE) return () => all;
  const byStart = neighboursBy(all, (name) => name.toLowerCase());
  const byEnd = neighboursBy(all, (name) => [...name.toLowerCase()].reverse().join(""));
  return (typed) => byStart(typed).concat(byEnd(typed));
});

function neighboursBy(names: readonly string[], keyOf: (name: string) => string): (typed: string) => string[] {
  const sorted = names
    .map((name) => ({ name, key: keyOf(name) }))
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.name, b.name));
  return (typed) => {
    const key = keyOf(typed);
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compareText(sorted[middle]?.key ?? "", key) < 0) low = middle + 1;
      else high = middle;
    }
    return sorted.slice(Math.max(0, low - NEIGHBOURS_EACH_SIDE), low + NEIGHBOURS_EACH_SIDE).map(({ name }) => name);
  };
}
