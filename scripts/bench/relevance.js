/** Textbook BM25 (k1 1.2, b 0.75) over lower-cased words. Takes `[key, text]` pairs, and returns a ranking function. */
export function plainBm25(documents) {
  const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const postings = new Map();
  const lengths = documents.map(([, text], document) => {
    const all = words(text);
    for (const word of all) {
      if (!postings.has(word)) postings.set(word, new Map());
      postings.get(word).set(document, (postings.get(word).get(document) ?? 0) + 1);
    }
    return all.length;
  });
  const average = mean(lengths);
  return (query) => {
    const scores = new Map();
    for (const word of words(query)) {
      const counts = postings.get(word) ?? new Map();
      const rarity = Math.log(1 + (documents.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [document, count] of counts) {
        const weight = (count * 2.2) / (count + 1.2 * (0.25 + (0.75 * lengths[document]) / average));
        scores.set(document, (scores.get(document) ?? 0) + rarity * weight);
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([document]) => documents[document][0]);
  };
}

export function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Hit@1 and nDCG@10, in points. A key that comes again counts for nothing, and still takes up its place. */
export function judge(cases, rank) {
  const gain = (place) => 1 / Math.log2(place + 2);
  const rows = cases.map(({ query, relevant }) => {
    const top = rank(query).slice(0, 10);
    const found = top.reduce(
      (sum, key, place) => sum + (relevant.includes(key) && top.indexOf(key) === place ? gain(place) : 0),
      0,
    );
    const ideal = relevant.reduce((sum, _, place) => sum + gain(place), 0);
    return { hit: Number(relevant.includes(top[0])), ndcg: found / ideal };
  });
  return { hit: 100 * mean(rows.map(({ hit }) => hit)), ndcg: 100 * mean(rows.map(({ ndcg }) => ndcg)) };
}
