import { expect, test } from "vitest";
import { splitBoundaries } from "../src/boundaries.ts";

test.each([
  ["Bake bread. Not for cakes; that is bake-cake.", "Bake bread.", ["Not for cakes; that is bake-cake."]],
  ["Bake bread — not for cakes. Needs an oven.", "Bake bread. Needs an oven.", ["not for cakes."]],
  ["Bake bread (not for cakes) at home.", "Bake bread at home.", ["not for cakes"]],
  ["Bake bread but not when the oven is cold", "Bake bread", ["not when the oven is cold"]],
  ["Bake.\nDo NOT use for pies, e.g. apple.", "Bake.", ["Do NOT use for pies, e.g. apple."]],
  ["Bake. For cakes, use bake-cake. Skip if fasting.", "Bake.", ["For cakes, use bake-cake.", "Skip if fasting."]],
  ["Use for loaves; avoid cakes and pies.", "Use for loaves.", ["avoid cakes and pies."]],
  ["Not for cakes; use when baking bread.", "use when baking bread.", ["Not for cakes"]],
  ["烤面包。不适用于蛋糕。需要烤箱。", "烤面包。需要烤箱。", ["不适用于蛋糕。"]],
  ["用于烤面包，不要用于蛋糕。", "用于烤面包。", ["不要用于蛋糕。"]],
  ["Печёт хлеб. Не используй для тортов.", "Печёт хлеб.", ["Не используй для тортов."]],
  ["Для хлеба, но не для тортов.", "Для хлеба.", ["не для тортов."]],
])("finds the boundary in %j", (description, purpose, boundaries) => {
  expect(splitBoundaries(description)).toEqual({ purpose, boundaries });
});

test.each([
  "",
  "Use when the dough does not rise, or is not ready for the oven.",
  "Avoid common mistakes with yeast. Do not use cold water.",
  "Not only bread: also rolls.",
  "Use when the baker says 'do not knead'.",
  "当面团不发酵时使用。",
  "Используй, когда тесто не поднимается.",
])("finds none in %j", (description) => {
  expect(splitBoundaries(description)).toEqual({ purpose: description, boundaries: [] });
});
