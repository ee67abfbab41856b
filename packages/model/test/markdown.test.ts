import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findFences, outsideFences, unclosedFence } from "../src/markdown/fences.ts";
import { cutFrontmatter, findFrontmatter } from "../src/markdown/frontmatter.ts";
import { Lines } from "../src/markdown/lines.ts";
import { destinationsIn, readsAs } from "../src/markdown/links.ts";

const texts = (...lines: string[]) => fc.array(fc.constantFrom(...lines)).map((chosen) => chosen.join("\n"));

describe("fences", () => {
  test.each([
    ["a shorter fence inside", "````md\n```\nx\n```\n````"],
    ["the other mark inside", "~~~\n```\n~~~"],
    ["a fence with a language inside", "```\n```sh\n```"],
    ["a quoted fence inside", "```md\n> ```\n> x\n> ```\n```"],
    ["a list marker", "1. ```sh\n   make\n   ```"],
    ["a quote", "> ```\n> x\n> ```"],
  ])("finds one block with %s", (_, block) => {
    expect(findFences(`Before\n${block}\nAfter`)).toEqual([{ start: 7, end: 7 + block.length, isClosed: true }]);
  });

  test("takes a code span at the start of a line for prose", () => {
    expect(findFences("```a``` is code.\nText")).toEqual([]);
  });

  test("the blocks and what is between them make up the text", () => {
    const property = fc.property(texts("```", "````js", "~~~", "> ```", "- ```", "", "text"), (text) => {
      const blocks = findFences(text).map(({ start, end }) => text.slice(start, end));
      const pieces = outsideFences(text).map(([start, end], index) => text.slice(start, end) + (blocks[index] ?? ""));
      expect(pieces.join("")).toBe(text);
    });
    fc.assert(property, { seed: 1 });
  });

  test("an indented fence closes only a nested block", () => {
    expect(unclosedFence("```\nx\n    ```")).toBe("```");
    expect(unclosedFence("```\n>   x\n>   ```", true)).toBeUndefined();
    expect(unclosedFence("```")).toBe("```");
  });
});

describe("frontmatter", () => {
  test("is cut at the first line of three dashes alone", () => {
    expect(cutFrontmatter("--- \na: ---\n---\nText\n---\n")).toEqual({ yaml: "a: ---\n", close: 3, end: 12 });
  });

  test.each(["", "---", "---\nname: a\n", "\n---\nname: a\n---"])("hosts find none in %j", (text) => {
    expect(cutFrontmatter(text)).toBeUndefined();
  });

  test("what is found without a fault is what hosts cut", () => {
    const property = fc.property(texts("---", "----", "name: a", "", "# Title", "```"), (text) => {
      const found = findFrontmatter(new Lines(text), true);
      if (typeof found !== "object" || found.oddDelimiter) return;
      expect(cutFrontmatter(text)?.close).toBe(found.displacedBy ? undefined : found.close);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

test.each([
  ['[a](b(1).md "Title")', "b(1).md", "b(1).md"],
  ["[a](<b c.md>)", "b c.md", "b c.md"],
  ["[a](b\\_c.md)", "b\\_c.md", "b_c.md"],
  ["> [a]:\n> b.md", "b.md", "b.md"],
  ["[![a](b.md.png)](b.md)", "b.md", "b.md"],
  ['<img alt="A" src="b c.png">', "b c.png", "b c.png"],
])("finds where the destination of %j is typed", (source, typed, url) => {
  const found = [...destinationsIn(source)].filter((destination) => readsAs(destination, url));
  expect(found).toMatchObject([{ typed, start: source.lastIndexOf(typed) }]);
});
