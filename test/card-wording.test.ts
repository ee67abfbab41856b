import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "@skillpress/rules/check";
import { skillFile } from "@skillpress/rules/example-files";
import { CLOUD, cardExample, SITUATION, SUBJECT } from "@skillpress/rules/lazyload/example-cards";
import { overlapOf, runsOf } from "@skillpress/rules/lazyload/overlap";
import fc from "fast-check";
import { expect, it } from "vitest";
import { tempRepo } from "./support/repo.ts";

const FILE = "skills/deploy/references/rollback.md";
const withKeywords = (keywords: string): string => `${SITUATION}; ${keywords}, ${CLOUD}.`;
const findings = async (rule: string, changes: Parameters<typeof cardExample>[0], more = {}) =>
  (await check({ files: { ...cardExample(changes).files, ...more }, rules: [rule] })).diagnostics;

const SLIPS = {
  problem: withKeywords("stale Cache entries, money errors, Paying customers"),
  what: "Flushing so a CDN node forgets.",
  use_when: "One stale cache serves paying customers.",
  expected: "Purged so CDN nodes refill.",
};

it("gives a file one error for each rule, led by its clearest case", async () => {
  const found = await findings("lazyload", { cards: [SLIPS] });
  const cases = found.map((one) => [one.rule, ...[one, ...(one.related ?? [])].map(({ message }) => message)]);
  expect(found.map(({ severity }) => severity)).toEqual(["error", "error", "error"]);
  expect(cases).toEqual([
    [
      "lazyload/keyword-in-field",
      'The keyword "Paying customers" is repeated word for word in "use_when". The same cause shows in 1 more place.',
      expect.stringMatching(/^Part of the keyword "stale Cache entries" .* as "stale cache". This is marginal/),
    ],
    [
      "lazyload/keyword-restates-problem",
      expect.stringMatching(/^The keyword "Paying customers" is already in "problem"/),
      expect.stringMatching(/"money errors" adds no new word: .* has "money" and "errors". This is marginal/),
    ],
    [
      "lazyload/repeated-phrase",
      expect.stringMatching(/^"so CDN nodes" .* "so a CDN node" .* marginal.* plural endings and its stop word "a"/),
    ],
  ]);
});

it("says what sets a keyword apart from its repeat", async () => {
  const card = { problem: withKeywords("no stale node"), expected: "Stale nodes refill." };
  expect((await findings("lazyload", { cards: [card] }))[0]?.message).toContain(
    'as "Stale nodes": the protocol ignores plural endings and its stop word "no".',
  );
});

it("says when a keyword matches only by the start of a word", async () => {
  const [found] = await findings("lazyload", { cards: [{ problem: withKeywords("engineering trust") }] });
  expect(found?.message).toMatch(/has "engineers" and "trust".* a longer word that starts the same/);
});

it("says whose rule it is, and where the repo documents it", async () => {
  const hint = async (more: Record<string, string>) => (await findings("lazyload", { cards: [SLIPS] }, more))[0]?.hint;
  const page = "skills/frontmatter-protocol/references/lazyload.md";
  expect(await hint({})).toMatch(/frontmatter protocol.* rejects .*--explain lazyload\/keyword-in-field/);
  expect(await hint({ ...skillFile("", "Read it.", "frontmatter-protocol"), [page]: "Text.\n" })).toContain(page);
});

it("keeps the entries of an earlier baseline, and still reports a new case beside them", async () => {
  const root = tempRepo(cardExample({ cards: [SLIPS] }).files);
  const earlier = [
    ["keyword-in-field", 'The keyword "paying customers" is also in "use_when".'],
    ["keyword-in-field", 'The keyword "stale cache entries" overlaps with "use_when": both have "stale cache".'],
    ["keyword-restates-problem", 'The keyword "paying customers" only has words from the text before the cloud.'],
    ["repeated-phrase", '"expected" repeats the words "so cdn nodes" from "what", and should have its own wording.'],
  ].map(([rule, message]) => ({ file: FILE, rule: `lazyload/${rule}`, message }));
  writeFileSync(join(root, "skillpress-baseline.json"), JSON.stringify({ format: 1, findings: earlier }));
  expect(await check({ root, rules: ["lazyload"] })).toMatchObject({
    diagnostics: [{ message: expect.stringContaining("money errors") }],
    summary: { baselined: 4, baseline_stale: 0 },
  });
  await check({ root, updateBaseline: true });
  expect((await check({ root })).summary).toMatchObject({ errors: 0, baselined: 5 });
});

it("leads with the word count that is furthest out, and says how near a marginal one is", async () => {
  const subject = `${"word ".repeat(27)}well-known; words.`;
  expect(
    await findings("lazyload/word-count", { subject, cards: [{ problem: "Far too short; terse." }] }),
  ).toMatchObject([
    {
      message: expect.not.stringContaining("marginal"),
      related: [{ message: expect.stringContaining('1 short, and "well-known" counts as one word') }],
    },
  ]);
});

it("points to the colon that stands where a subject's semicolon should", async () => {
  expect(await findings("lazyload", { subject: SUBJECT.replace(";", ":") })).toMatchObject([
    { message: expect.stringContaining("no semicolon"), hint: expect.stringContaining('"safely:"') },
  ]);
});

it("quotes an overlap as each text has it", () => {
  const word = fc.constantFrom("Tag", "tags", "the", "İz", "`id`", "copies,", "copy", "of");
  const text = fc.array(word, { minLength: 4, maxLength: 12 }).map((words) => words.join(" "));
  const property = fc.property(text, text, (first, second) => {
    const overlap = overlapOf(runsOf(first, 2), runsOf(second, 2));
    fc.pre(overlap !== undefined);
    const [own, theirs] = overlap.written;
    expect([first.includes(own), second.includes(theirs)]).toEqual([true, true]);
    const stems = (part: string): string[] => runsOf(part, 2).tokens.map(({ stem }) => stem);
    expect(stems(own)).toEqual(stems(theirs));
    expect(stems(own)).toHaveLength(overlap.length);
  });
  fc.assert(property, { seed: 1 });
});
