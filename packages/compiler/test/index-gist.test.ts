import { expect, test } from "vitest";
import { joinKeywords, keywordsOf, openingOf } from "../src/emit/index-gist.ts";

const gist = (name, text, maxBytes = 200) => joinKeywords(keywordsOf(text, name), maxBytes);

test.each([
  ["stock", "Use this skill when the user wants a stock from bones or shells.", "bones shells"],
  ["bread-baking", "Bake breads: sourdough, rye and brioche.", "sourdough, rye brioche"],
  ["units", "Convert cups to grams.", "Convert cups to grams"],
  ["haccp-audit", "Follow HACCP 2.1 in a kitchen.", "Follow HACCP 2.1 kitchen"],
  ["brine", "Salt **only** after `resting` (overnight).", "Salt only after resting overnight"],
  ["borscht", "Варит борщ из свёклы, не для щей.", "Варит борщ свёклы, не для щей"],
])("%s keeps what its name does not say", (name, text, expected) => {
  expect(gist(name, text)).toBe(expected);
});

test("at no size does it claim what is denied, or end on the denial", () => {
  const text = "Sharpen knives. Not for serrated knives or scissors. Oils whetstones.";
  const gists = new Set(Array.from({ length: 80 }, (_, size) => gist("knives", text, size)));
  expect([...gists]).toEqual([
    "",
    "Sharpen",
    "Sharpen. Not for serrated",
    "Sharpen. Not for serrated knives",
    "Sharpen. Not for serrated knives or scissors",
    "Sharpen. Not for serrated knives or scissors. Oils whetstones",
  ]);
});

test("cuts a script without spaces between its characters", () => {
  expect(gist("soup", "熬制高汤，撇去浮沫并过滤", 27)).toBe("熬制高汤，撇去浮沫");
});

test.each([
  ["Skim the foam.", "Skim the foam."],
  ["Skim the foam, then strain it.", "Skim the foam…"],
  ["熬制高汤并撇去浮沫", "熬制高汤并…"],
  ["🍲🍲🍲🍲🍲", "🍲🍲🍲🍲…"],
])("the opening of %s ends between words or characters, and says so", (text, expected) => {
  expect(openingOf(text, 17)).toBe(expected);
});
