import fc from "fast-check";
import { stem as stemEnglish } from "porter2";
import { expect, test } from "vitest";
import { stem } from "../src/search/words.ts";

test("a word that is kept from the stemmer is one that it would not change", () => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const endings = letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c)));
  const start = fc.array(fc.constantFrom("gener", "rat", "iv", "al", "log", "bil", "iz", "en", "at", "y", "s", "f"));
  const property = fc.property(start, (parts) => {
    const words = endings.map((ending) => parts.join("").slice(-30) + ending);
    expect(words.filter((word) => stem(word) !== stemEnglish(word))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
