import { append } from "@skillpress/model/collections";

/** For each term. It keeps the time linear where thousands of descriptions come from one template. */
const MAX_CANDIDATES = 24;

interface Described {
  terms: ReadonlySet<number>;
}

/** How many of the entries have each term. */
export function countUses(entries: readonly Described[]): Map<number, number> {
  const uses = new Map<number, number>();
  for (const { terms } of entries) for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);
  return uses;
}

/** The pairs that may have `share` of their terms in common. They must share one of their rarest, so only those are indexed. */
export function* likelyPairs<Entry extends Described>(
  entries: readonly Entry[],
  share: number,
): Generator<[Entry, Entry]> {
  const uses = countUses(entries);
  const holders = new Map<number, Entry[]>();
  for (const entry of entries) {
    const rarest = [...entry.terms]
      .sort((a, b) => (uses.get(a) ?? 0) - (uses.get(b) ?? 0) || a - b)
      .slice(0, entry.terms.size - Math.floor(share * entry.terms.size) + 1);
    for (const other of new Set(rarest.flatMap((term) => holders.get(term)?.slice(-MAX_CANDIDATES) ?? [])))
      yield [entry, other];
    for (const term of rarest) append(holders, term, entry);
  }
}
