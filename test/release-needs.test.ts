import { join } from "node:path";
import { expect, test } from "vitest";
import { builtRepo } from "./support/release.ts";
import { type Files, skill } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const ORDER = "First use the `make-stock` skill";
const soup = (body: string, frontmatter = ""): Files => ({
  "skills/soup/SKILL.md": skill("soup", { body, frontmatter }),
});
const STOCK: Files = { "skills/make-stock/SKILL.md": skill("make-stock") };
const dist = (files: Files): string => join(builtRepo(files), "dist");
const stillRequired = (old: Files, next: Files) => skillpressJson(["diff", dist(old), dist(next)]).json.still_required;

test("diff quotes the sentence that still requires a removed skill, at its new line", () => {
  const sides = [dist({ ...soup(`${ORDER}.\n`), ...STOCK }), dist(soup(`# Soup\n\n${ORDER}.\n`))];
  const { still_required, edges } = skillpressJson(["diff", ...sides]).json;
  const evidence = { file: "skills/soup/SKILL.md", line: 8, text: "First use the make-stock skill" };
  expect(still_required).toMatchObject([
    { inferred: true, evidence: { ...evidence, text: expect.stringContaining(evidence.text) } },
  ]);
  expect(edges.removed).toEqual([]);
  expect(skillpress(["diff", ...sides]).stdout).toMatch(/still required \(1\)\n.*make-stock.*SKILL.md:8: First use/);
});

test("diff follows a reworded sentence and a declaration, and is silent once the need has gone too", () => {
  const old = { ...soup(`${ORDER}.\n`), ...STOCK };
  expect(stillRequired(old, soup("Always run make-stock.\n"))).toHaveLength(1);
  expect(stillRequired(old, soup("Boil water.\n"))).toEqual([]);
  const declared = soup("Boil.\n", "requires: [make-stock]");
  expect(stillRequired({ ...declared, ...STOCK }, declared)).toMatchObject([
    { evidence: { text: "requires: [make-stock]" } },
  ]);
});

test.for<[string, Files, RegExp]>([
  [
    "a draft",
    { "skills/make-stock/SKILL.md": skill("make-stock", { frontmatter: "draft: true" }) },
    /left out of the release/,
  ],
  [
    "an excluded skill",
    { ...STOCK, "skillpress.yaml": "name: kitchen\nexclude: [skills/make-stock]\n" },
    /left out of the release/,
  ],
  [
    "a command",
    { "commands/make-stock.md": "---\ndescription: Makes stock.\n---\n\nBoil bones.\n" },
    /not in the skill's zip/,
  ],
])("pack notes that a skill requires %s, and --strict still passes", ([, files, fate]) => {
  const { status, json } = skillpressJson(["pack", "--strict"], {
    cwd: builtRepo({ ...soup(`${ORDER}.\n`), ...files }),
  });
  expect([status, json.summary.warnings]).toEqual([0, 0]);
  expect(json.diagnostics).toMatchObject([{ severity: "note", file: "skills/soup/SKILL.md", line: 6 }]);
  expect(json.diagnostics[0].message).toMatch(fate);
  expect(json.diagnostics[0].message).toContain("First use the make-stock skill");
});

test("pack notes a required skill that the site leaves out, and no other", () => {
  const notes = (stock: Files): unknown[] =>
    skillpressJson(["pack"], { cwd: builtRepo({ ...soup(`${ORDER}.\n`), ...stock }) }).json.diagnostics.filter(
      ({ severity }) => severity === "note",
    );
  const tooLong = `---\nname: make-stock\ndescription: ${"Stock. ".repeat(200)}\n---\n\nBoil.\n`;
  expect(notes({ "skills/make-stock/SKILL.md": tooLong })).toMatchObject([
    { message: expect.stringContaining("discovery site") },
  ]);
  expect(notes(STOCK)).toEqual([]);
});

test("pack notes a declared need of a draft", () => {
  const draft = { "skills/make-stock/SKILL.md": skill("make-stock", { frontmatter: "draft: true" }) };
  const root = builtRepo({ ...soup("Boil.\n", "requires: [make-stock]"), ...draft });
  expect(skillpressJson(["pack"], { cwd: root }).json.diagnostics).toMatchObject([
    { severity: "note", line: 4 },
    { rule: "host/rejected-key" },
  ]);
});

test("a comment may name graph/inferred-edge", () => {
  const root = builtRepo(soup(`<!-- skillpress-disable-next-line graph/inferred-edge -->\n${ORDER}.\n`));
  expect(skillpressJson(["check"], { cwd: root }).json.diagnostics).toEqual([]);
});
