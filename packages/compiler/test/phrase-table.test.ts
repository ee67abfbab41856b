import { expect, it } from "vitest";
import { phraseTable } from "../src/lower/phrase-table.ts";

const find = phraseTable([
  ["bread", "rye loaf, ^crust, crumb$", /面包|хлеб/],
  ["oven", "oven, self-cleaning", /烤箱|печ/],
]);

it.each([
  ["an oven for a rye loaf", "bread"],
  ["rye flour", undefined],
  ["proven", undefined],
  ["crust first", "bread"],
  ["the crust", undefined],
  ["a soft crumb.", "bread"],
  ["crumb tray", undefined],
  ["self cleaning", "oven"],
  ["烤箱 rye loaf", "bread"],
  ["oven для хлеба", "bread"],
  ["", undefined],
])("finds in %j the row %s", (text, name) => {
  expect(find(text)).toBe(name);
});
