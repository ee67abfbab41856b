import { cpSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { compile } from "@skillpress/compiler/compile";
import { readPins } from "@skillpress/model/formats/pins";
import { readSubjects, writeSubjects } from "@skillpress/model/formats/subjects";
import { Build } from "@skillpress/runtime/build";
import { resolve } from "@skillpress/runtime/resolve/resolve";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";

function cardFile(sections: Record<string, string>) {
  const cards = Object.keys(sections).map((anchor) => ({
    anchor,
    what: `About ${anchor}: "quoted".`,
    problem: "p",
    use_when: "u",
    avoid_when: "a",
    expected: "e",
  }));
  const body = Object.entries(sections).map(([anchor, text]) => `## ${anchor}\n\n[ref: #${anchor}]\n\n${text}\n`);
  return `---\nsubject: "Kitchen work; pots."\nindex: ${JSON.stringify(cards)}\n---\n\n# Work\n\n${body.join("\n")}`;
}

const FILES = {
  "skillpress.yaml": "name: k\npins:\n  base: [simmer, cook/references/a.md#salt]\n",
  "cook/SKILL.md": skill("cook", { body: "# Cooking\n\n## Prepare\n\n### Knives\n\nText.\n\n## Serve\n\nText.\n" }),
  "cook/references/a.md": cardFile({ simmer: "Keep it low. ".repeat(500), salt: "Salt late." }),
  "cook/references/Z.md": cardFile({ salt: "Salt early.", braise: "Braise the shank. ".repeat(150) }),
  "bake/SKILL.md": skill("bake"),
};

async function built(changes = {}) {
  const { artifacts, diagnostics } = await compile({ files: { ...FILES, ...changes } });
  const files = Object.fromEntries([...artifacts].map(([path, { content }]) => [path, content]));
  return { files, errors: diagnostics.filter(({ severity }) => severity === "error") };
}

describe("a build", () => {
  test("maps every file's subject, by skill and in byte order", async () => {
    expect(readSubjects((await built()).files["offline/subjects.tsv"]).map(Object.values)).toEqual([
      ["@k/bake", "bake/SKILL.md", "bake; Handles bake tasks. Use when asked about bake."],
      ["@k/cook", "cook/SKILL.md", "Cooking; Prepare, Knives, Serve"],
      ["@k/cook", "cook/references/Z.md", "Kitchen work; pots."],
      ["@k/cook", "cook/references/a.md", "Kitchen work; pots."],
    ]);
  });

  test("keeps the higher headings of a long outline", async () => {
    const steps = Array.from({ length: 200 }, (_, step) => `### Step ${step}\n\nText.\n`).join("\n");
    const { files } = await built({
      "bake/SKILL.md": skill("bake", { body: `# B\n\n## First\n\n${steps}\n## Last\n` }),
    });
    const [{ subject }] = readSubjects(files["offline/subjects.tsv"]);
    expect(subject).toMatch(/^B; First, Step 0, .*, Last$/);
    expect(subject.length).toBeLessThan(410);
  });

  test("keeps any path intact in the subject map", () => {
    const paths = fc.string({ unit: fc.constantFrom(..."\\\t\n\rtn/é"), minLength: 1 });
    fc.assert(
      fc.property(paths, (path) => {
        const subjects = [{ skill: null, path, subject: "a \\t b" }];
        expect(readSubjects(writeSubjects(subjects))).toEqual(subjects);
      }),
      { seed: 5 },
    );
  });

  test("harvests the skills that have cards, and emits pin sets without tracking fields", async () => {
    const { files } = await built();
    expect(Object.keys(files).filter((path) => path.startsWith("offline/"))).toEqual([
      "offline/subjects.tsv",
      "offline/harvest/@k/cook.yaml",
      "offline/pins/base.md",
    ]);
    const harvest = parse(files["offline/harvest/@k/cook.yaml"]);
    expect(harvest.map(({ cards }) => cards.map(({ anchor }) => anchor))).toEqual([
      ["salt", "braise"],
      ["simmer", "salt"],
    ]);
    expect(harvest[0].cards[0].what).toBe('About salt: "quoted".');
    const { pins, header } = readPins(files["offline/pins/base.md"], "base.md");
    expect(pins.map(({ anchor }) => anchor)).toEqual(["salt", "simmer"]);
    expect(header).toEqual({});
  });

  test.each([
    ["base:\n    - simmer\n    - simer", 5, "input/unresolved-pin", '"simmer"'],
    ["base:\n    - salt", 4, "input/unresolved-pin", '"cook/references/Z.md#salt"'],
    ["base: [cook/references/a.md#braise]", 3, "input/unresolved-pin", '"cook/references/Z.md#braise"'],
    ["base: [cook/SKILL.md#serve]", 3, "input/unresolved-pin", '"@k/cook"'],
    ["../Base: [simmer]", 3, "input/invalid-config", '"base"'],
    ["base: simmer", 3, "input/invalid-config", "Correct"],
    ["base: []", 3, "input/invalid-config", "Correct"],
  ])("refuses the pin set %j at its line", async (set, line, rule, hint) => {
    const { errors } = await built({ "skillpress.yaml": `name: k\npins:\n  ${set}\n` });
    expect(errors).toMatchObject([{ file: "skillpress.yaml", line, rule, hint: expect.stringContaining(hint) }]);
  });

  test("and a check agree on a pinned section of a file without cards", () => {
    const long = ["One", "Two"].map((title) => `## ${title}\n\n${"Knead the dough. ".repeat(200)}\n`).join("\n");
    const root = tempRepo({
      "skillpress.yaml": "name: k\npins:\n  base: [bake/SKILL.md#two]\n",
      "bake/SKILL.md": skill("bake", { body: `# Bake\n\n${long}` }),
    });
    for (const command of ["build", "check"]) expect(skillpress([command], { cwd: root }).status).toBe(0);
  });
});

describe("resolving with pins", () => {
  const open = async (changes) => new Build(tempRepo((await built(changes)).files));
  const pinned = ({ atoms }) => atoms.filter(({ reason }) => reason === "pinned");
  let build: Build;
  beforeAll(async () => {
    build = await open({});
  });

  test("gives a query its default budget on top of the baseline", () => {
    const baseline = resolve(build, { pins: "base" });
    expect(pinned(baseline).map(({ level }) => level)).toEqual(["full", "full"]);
    expect(baseline.total_tokens).toBeGreaterThan(1500);
    const both = resolve(build, { pins: "base", query: "braise shank" });
    expect(pinned(both)).toEqual(pinned(baseline));
    expect(both.atoms.find(({ id }) => id.endsWith("braise"))?.level).toBe("full");
    expect(both.total_tokens).toBeLessThanOrEqual(baseline.total_tokens + 1500);
  });

  test("never lowers a pin or exceeds a given budget, and says what would do", () => {
    const baseline = pinned(resolve(build, { pins: "base" }));
    const requests = fc.constantFrom(
      {},
      { query: "braise" },
      { query: "simmer" },
      { query: "salt" },
      { ids: ["bake"] },
    );
    fc.assert(
      fc.property(requests, fc.nat(4000), (request, given) => {
        let budget = given;
        try {
          resolve(build, { ...request, pins: "base", budget });
        } catch (error) {
          expect(error.code).toBe("insufficient-budget");
          budget = error.details.needed_tokens;
        }
        const resolution = resolve(build, { ...request, pins: "base", budget });
        expect(pinned(resolution)).toEqual(baseline);
        expect(resolution.total_tokens).toBeLessThanOrEqual(budget);
      }),
      { seed: 5 },
    );
  });

  test("warns of a changed pin, and refuses one that has gone", async () => {
    const pins = join(build.dir, "offline/pins/base.md");
    const withSections = (sections) =>
      open({ "skillpress.yaml": "name: k", "cook/references/a.md": cardFile(sections) });
    const changed = await withSections({ simmer: "Keep it low. ".repeat(500), salt: "No salt." });
    expect(resolve(changed, { pins }).warnings).toEqual(["cook/references/a.md#salt has changed since it was pinned."]);
    const gone = await withSections({ salt: "Salt late." });
    expect(() => resolve(gone, { pins })).toThrow("pins cook/references/a.md#simmer, which this build lacks");
  });

  test("suggests a set for a mistyped name", () => {
    expect(() => resolve(build, { pins: "bsae" })).toThrow(
      expect.objectContaining({ code: "no-pins", hint: 'Did you mean "base"?' }),
    );
  });
});

test("the commands need only a moved build", () => {
  const [root, cwd] = [tempRepo(), tempRepo()];
  cpSync(join(PROJECT_ROOT, "corpus-examples/cards"), root, { recursive: true });
  expect(skillpress(["build"], { cwd: root }).status).toBe(0);
  renameSync(join(root, "dist"), join(cwd, "dist"));
  rmSync(root, { recursive: true });
  const artifact = (path) => readFileSync(join(cwd, "dist/offline", path), "utf8");

  expect(skillpress(["subjects"], { cwd }).stdout).toBe(artifact("subjects.tsv"));
  expect(skillpress(["harvest", "--skill", "unit-testing"], { cwd }).stdout).toBe(
    artifact("harvest/@testing/unit-testing.yaml"),
  );
  expect(skillpressJson(["harvest"], { cwd }).json.files.flatMap(({ cards }) => cards)).toHaveLength(10);
  expect(skillpressJson(["subjects", "--skill", "unit-testng"], { cwd }).json.error.hint).toContain("unit-testing");

  writeFiles(cwd, { "pins.md": `\ufeff${artifact("pins/api-service.md").replaceAll("\n", "\r\n")}` });
  const { json } = skillpressJson(["resolve", "--pins", "pins.md"], { cwd });
  expect(json.atoms.filter(({ reason }) => reason === "pinned")).toHaveLength(3);
  expect(json.warnings).toEqual([]);
});
