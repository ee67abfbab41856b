import fc from "fast-check";
import { expect, test } from "vitest";
import { shortlist } from "../src/shortlist.ts";

const word = fc.stringMatching(/^[a-z]{3,8}$/);
const NAMES = fc.sample(fc.tuple(word, word), { seed: 1, numRuns: 5000 }).map((words) => `Step-${words.join("-")}`);

test("a short list is kept whole, and a map gives its keys", () => {
  expect(shortlist("x", NAMES.slice(0, 100))).toEqual(NAMES.slice(0, 100));
  expect(shortlist("x", new Map([["setup", 1]]))).toEqual(["setup"]);
});

test("of a long list few names are left, and among them the one that a slip was made in", () => {
  const slip = fc.constantFrom("", "q", "zz");
  const property = fc.property(fc.nat(NAMES.length - 1), fc.nat(), slip, (index, place, letters) => {
    const name = NAMES[index];
    const at = place % name.length;
    const kept = shortlist((name.slice(0, at) + letters + name.slice(at + 1)).toUpperCase(), NAMES);
    expect(kept.length).toBeLessThanOrEqual(128);
    expect(kept).toContain(name);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
