import { sum } from "@skillpress/model/collections";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jsonPage } from "../src/pages/json-page.ts";
import { MAX_SIZE, sizeOf } from "../src/pages/size.ts";
import { textPage } from "../src/pages/text-page.ts";

const named = (texts: string[]) => texts.map((text, index) => ({ name: `@kit/n${index}`, text }));

/** Follows the notes to the end, and holds every page to the limit. */
function pagesOf(texts: string[]): string[][] {
  const pages: string[][] = [];
  let cursor: string | undefined;
  do {
    const blocks = textPage(named(texts), cursor);
    expect(sum(blocks, sizeOf)).toBeLessThanOrEqual(MAX_SIZE);
    cursor = /^\[Not the end.*"cursor": "(.+)"\.\]$/.exec(blocks.at(-1) ?? "")?.[1];
    pages.push(cursor ? blocks.slice(0, -1) : blocks);
  } while (cursor);
  return pages;
}

describe("pages of text", () => {
  test("any texts come back whole, in pages that fit and split no character", () => {
    const unit = fc.constantFrom(
      "word ",
      "\n",
      "\n\n",
      "## Head\n",
      "```\n",
      "9f3",
      "部署",
      "👩‍👩‍👧",
      "\u{e0100}",
      " ",
      "=",
    );
    const text = fc
      .tuple(fc.array(unit, { minLength: 1, maxLength: 5 }), fc.integer({ min: 1, max: 6000 }))
      .map(([units, times]) => units.join("").repeat(times));
    fc.assert(
      fc.property(fc.array(text, { minLength: 1, maxLength: 4 }), (texts) => {
        const blocks = pagesOf(texts).flat();
        expect(blocks.join("") === texts.join("")).toBe(true);
        expect(blocks.filter((block) => !block || /\p{Surrogate}/u.test(block))).toEqual([]);
      }),
      { seed: 7, numRuns: 25 },
    );
  });

  test("a text that a page can hold is never cut", () => {
    const texts = Array.from({ length: 100 }, (_, n) => `Note ${n}. ${"Read the log. ".repeat(40 * (n % 9))}`);
    const pages = pagesOf(texts);
    expect(pages.length).toBeGreaterThan(3);
    expect(pages.flat()).toEqual(texts);
  });

  const code = `\`\`\`sh\n${"make all\n\n# not a heading\n\n".repeat(100)}\`\`\`\n\n`;
  test.each([
    ["before a heading, not in code", `## Step\n\nRun this.\n\n${code}`.repeat(40), /^## Step\n/],
    ["between paragraphs", "One line,\nand another.\n\n".repeat(5000), /^One line/],
    ["after what a colon introduces", "Run this:\n\nmake all the things\n\n".repeat(5000), /^Run this/],
    ["at a line end", "| left | right |\n".repeat(8000), /^\| left/],
    ["between words", "unbroken ".repeat(20_000), /^unbroken /],
    ["between letters", "👩‍👩‍👧".repeat(4000), /^👩‍👩‍👧/],
  ])("a long text breaks %s", (_, text, start) => {
    const pages = pagesOf([text]);
    expect(pages.length).toBeGreaterThan(1);
    for (const [block = ""] of pages) expect(block.slice(0, 20)).toMatch(start);
  });

  test("a cursor fits only the answer and the place that it came from", () => {
    const long = "word ".repeat(30_000);
    const [, cursor = ""] = /"cursor": "(.+)"/.exec(textPage(named([long])).at(-1) ?? "") ?? [];
    expect(() => textPage(named([`${long}!`]), cursor)).toThrow("not from this answer");
    for (const wrong of [`1${cursor}`, "2", "next"]) {
      expect(() => textPage(named([long]), wrong)).toThrow("not from this answer");
    }
    expect(textPage(named(["short"]), "")).toEqual(["short"]);
  });
});

describe("pages of JSON", () => {
  test("every list runs on over pages of one shape", () => {
    const many = (name: string) => Array.from({ length: 3000 }, (_, n) => `@kit/${name}-${n}`);
    const answer = { hits: many("hit"), contract: { must_avoid: many("bad") }, total: 7, warnings: ["Stale."] };
    const pages = [JSON.parse(jsonPage(answer))];
    while (pages.at(-1).next_cursor) pages.push(JSON.parse(jsonPage(answer, pages.at(-1).next_cursor)));
    expect(pages[0].warnings).toEqual(["Stale.", expect.stringContaining(pages[0].next_cursor)]);
    expect(pages.flatMap(({ hits }) => hits)).toEqual(answer.hits);
    expect(pages.flatMap(({ contract }) => contract.must_avoid)).toEqual(answer.contract.must_avoid);
    for (const page of pages) {
      expect(page.total).toBe(7);
      expect(sizeOf(JSON.stringify(page))).toBeLessThanOrEqual(MAX_SIZE);
    }
  });

  test("an entry that no page can hold is cut, with a sign", () => {
    const answer = { results: [{ id: "@kit/a", description: "long ".repeat(50_000) }], warnings: [] };
    expect(JSON.parse(jsonPage(answer)).results).toEqual([{ id: "@kit/a", description: `${"long ".repeat(200)}…` }]);
  });
});
