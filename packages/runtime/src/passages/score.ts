import { oncePerObject } from "@skillpress/model/collections";
import { Lexicon } from "@skillpress/model/search/lexicon";
import type { QueryTerm } from "../search/ranker.ts";
import type { Block } from "./blocks.ts";
import { chaptersAround, type Passage } from "./outline.ts";

/** BM25's k1 and b, and the length in terms that b measures against. */
const SATURATION = 1.2;
const LENGTH_DISCOUNT = 0.5;
const USUAL_LENGTH = 60;
/** A word in a passage's own heading counts this much, and half as much in each heading further up. */
const HEADING = 1.5;

let lexicon: Lexicon | undefined;

const keysOf = oncePerObject((holder: Passage | Block): Int32Array => {
  lexicon ??= new Lexicon();
  lexicon.clear();
  for (const { text } of "blocks" in holder ? holder.blocks : [holder]) lexicon.scan(text);
  return lexicon.keys.slice(0, lexicon.length);
});

/** BM25 over one skill's passages. A word is rare by the whole build and by these, since the skill's subject is in most. */
export function scorePassages(passages: readonly Passage[], terms: readonly QueryTerm[]): number[] {
  const places = new Map(terms.map(({ key }, place) => [key | 0, place]));
  const holders = terms.map(() => 0);
  const rows = passages.map((passage) => {
    const counts = new Map<number, number>();
    const count = (keys: Int32Array, worth: number): void => {
      for (const key of keys) {
        const place = places.get(key);
        if (place !== undefined) counts.set(place, (counts.get(place) ?? 0) + worth);
      }
    };
    const keys = keysOf(passage);
    count(keys, 1 / (1 - LENGTH_DISCOUNT + (LENGTH_DISCOUNT * keys.length) / USUAL_LENGTH));
    chaptersAround(passage).forEach(({ heading }, up) => void (heading && count(keysOf(heading), HEADING / 2 ** up)));
    for (const place of counts.keys()) (holders[place] as number)++;
    return counts;
  });
  const weights = terms.map(({ weights: [inBuild] }, place) => {
    const held = holders[place] as number;
    return Math.sqrt(inBuild * Math.log(1 + (passages.length - held + 0.5) / (held + 0.5)));
  });
  return rows.map((counts) =>
    [...counts].reduce(
      (score, [place, count]) => score + ((weights[place] as number) * count) / (count + SATURATION),
      0,
    ),
  );
}
