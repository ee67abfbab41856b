/** A seeded source of whole numbers below a bound: the Lehmer generator. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

/** Words of four letters or more. Shorter ones hold a sentence together. */
export const WORD = /\b[A-Za-z][a-z]{3,}\b/g;

/** The texts' words in lower case, the most frequent first. */
export function vocabulary(texts) {
  const counts = new Map();
  for (const text of texts)
    for (const word of text.match(WORD) ?? []) {
      const lower = word.toLowerCase();
      counts.set(lower, (counts.get(lower) ?? 0) + 1);
    }
  return [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([word]) => word);
}
