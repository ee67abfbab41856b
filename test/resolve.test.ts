import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { Build } from "../packages/runtime/src/build.ts";
import { resolve } from "../packages/runtime/src/resolve/resolve.ts";
import { resolutionText } from "../packages/runtime/src/resolve/text.ts";
import { skill, tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const typed = (name, lines = "", body = `All about ${name}.`) =>
  `---\nid: "@k/${name}"\nkind: method\ndescription: The ${name} method.\nsteps: [Begin]\n${lines}\n---\n${body}\n`;
const agent = (body) => `---\nname: sommelier\ndescription: Pairs wine.\n---\n${body}\n`;
const filler = (topic) => Array.from({ length: 45 }, (_, n) => `Note ${n} on the ${topic} is worth a look.`).join(" ");
const RULE = "Never open the oven door during the first ten minutes.";
const chapter = (topic) => `## ${topic}\n\n${filler(topic)}\n\n`;

const root = tempRepo({
  "stock.md": typed(
    "stock",
    `requires: ["@k/simmer"]\nenhances: ["@k/garnish"]\ncontract:\n  must-avoid: ["@k/instant"]
  conditionally-required: [{when: "diet:vegetarian", include: ["@k/mushroom"]}]`,
    "Makes broth.",
  ),
  "simmer.md": typed("simmer", "status: deprecated"),
  "garnish.md": typed("garnish"),
  "mushroom.md": typed("mushroom"),
  "instant.md": typed("instant", "", "Makes broth."),
  "one/agents/sommelier.md": agent("Pour slowly."),
  "one/.claude-plugin/plugin.json": '{"name": "one"}',
  "two/agents/sommelier.md": agent("Pour gently."),
  "two/.claude-plugin/plugin.json": '{"name": "two"}',
  "imported.md": typed("imported", 'requires: ["@elsewhere/thing"]'),
  "skills/bread/SKILL.md": skill("bread", {
    body: `# Bread\n\n${["kneading", "proofing", "shaping"].map(chapter).join("")}${chapter("oven")}### Steam\n\n${RULE}\n`,
  }),
});
let build: Build;
beforeAll(() => {
  expect(skillpress(["build", "--name", "@k"], { cwd: root }).status).toBe(0);
  build = new Build(join(root, "dist"));
});
const levels = (request) => resolve(build, request).atoms.map(({ id, level }) => `${id} ${level}`);

test("ids load with their contract, what enhances them, and a warning for what is deprecated", () => {
  const { json } = skillpressJson(["resolve", "stock", "--intent", "Diet=Vegetarian"], { cwd: root });
  expect(json.atoms.map(({ id }) => id)).toEqual(["@k/simmer", "@k/mushroom", "@k/stock", "@k/garnish"]);
  expect(json.contract).toEqual({ must_include: ["@k/mushroom"], must_avoid: ["@k/instant"] });
  expect(json.warnings).toEqual(["@k/simmer is deprecated."]);
  expect(readFileSync(join(root, "dist", json.atoms[2].path), "utf8")).toContain("Makes broth.");
});

test.each([
  [["stock", "instant"], 1, { code: "conflict", ids: ["@k/stock", "@k/instant"] }],
  [["imported"], 1, { code: "missing-dependency", missing: "@elsewhere/thing" }],
  [["bread", "--level", "full", "--budget", "500"], 1, { code: "insufficient-budget", budget: 500 }],
  [["stock", "--intent", "diet"], 2, { code: "usage" }],
  [[], 2, { code: "usage" }],
])("refuses %j", (args, status, error) => {
  expect(skillpressJson(["resolve", ...args], { cwd: root })).toMatchObject({ status, json: { error } });
});

test.each([{ budget: "toString" }, { budget: Number.NaN }, { level: "all" }, { ids: "stock" }, { intent: { a: 1 } }])(
  "refuses the malformed request %j",
  (request) => {
    expect(() => resolve(build, { ids: ["stock"], ...request })).toThrow(/must/);
  },
);

test("a hit that clashes is excluded with the reason", () => {
  const { excluded } = resolve(build, { ids: ["stock"], query: "instant" });
  expect(excluded).toContainEqual({ id: "@k/instant", reason: "@k/stock must avoid @k/instant." });
});

test("a query loads the section and its skill's core, and no padding", () => {
  expect(levels({ query: "proofing" })).toEqual(["@k/bread core", "@k/bread--proofing full"]);
  expect(resolve(build, { query: "xylophone" })).toMatchObject({ atoms: [], warnings: ["Nothing matches the query."] });
});

test("a long best hit comes as its core and its matching sections", () => {
  const loaded = levels({ query: "bread tasks kneading shaping" });
  expect(loaded[0]).toBe("@k/bread core");
  expect(loaded.slice(1).sort()).toEqual(["@k/bread--kneading full", "@k/bread--shaping full"]);
});

test("one of two near copies loads", () => {
  const { atoms, excluded } = resolve(build, { query: "wine" });
  expect(atoms).toHaveLength(1);
  expect(excluded[0].reason).toBe(`has the same name and description as ${atoms[0].id}`);
});

test("an anchor inside a section loads that section", () => {
  expect(levels({ ids: ["bread#steam"] })).toEqual(["@k/bread core", "@k/bread--oven full"]);
});

test("no text comes twice", () => {
  expect(levels({ ids: ["bread#oven", "bread"] })).toEqual(["@k/bread full"]);
  expect(resolutionText(build, resolve(build, { ids: ["bread"], level: "core" }))).toContain(RULE);
  const { stdout } = skillpress(["resolve", "bread#oven", "--print"], { cwd: root });
  expect(stdout.split(RULE)).toHaveLength(2);
  expect(stdout).toContain("Handles bread tasks.");
});
