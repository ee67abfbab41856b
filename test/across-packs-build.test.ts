import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "@skillpress/compiler/build";
import { buildInstalledSources, compile } from "@skillpress/compiler/compile";
import { describe, expect, test } from "vitest";
import { corpusPath, describeCorpora } from "./support/corpora.ts";
import { atom, config, install, PANTRY } from "./support/installed.ts";
import { readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const soup = (more) => atom("@kitchen/soup", "method", `steps: [Serve]\n${more}`);

async function kitchen(files, ...packs) {
  const root = tempRepo({ ...config("@kitchen"), ...files });
  for (const pack of packs) await install(root, pack);
  return root;
}

async function findings(files, ...packs) {
  return (await compile({ root: await kitchen(files, ...packs) })).diagnostics;
}

describe("a build links against installed packs", () => {
  test("keeps the edges, and none of the pack's files", async () => {
    const root = await kitchen(soup('requires: ["@pantry/base", knives]'), PANTRY);
    const { diagnostics, manifest, out } = await build({ root });
    expect(diagnostics).toEqual([]);
    expect(manifest.atoms.map(({ id, edges }) => [id, edges.map(({ target }) => target)])).toEqual([
      ["@kitchen/soup", ["@pantry/base", "@pantry/knives"]],
    ]);
    expect(Object.keys(readTree(out)).filter((path) => /pantry|primes/.test(path))).toEqual([]);
    const elsewhere = await build({ root: await kitchen(soup('requires: ["@pantry/base", knives]'), PANTRY) });
    expect(readTree(elsewhere.out)).toEqual(readTree(out));
  });

  test.each([
    ['requires: ["@pantry/simer"]', "graph/unresolved-id", 'Did you mean "@pantry/simmer"?'],
    ['requires: ["@pantri/simmer"]', "graph/pack-not-installed", 'Did you mean "@pantry"?'],
    ['extends: "@pantry/simmer"', "graph/kind-mismatch", "method"],
    ['requires: ["@pantry/stock", "@pantry/cube"]', "contract/must-avoid", "@pantry/stock"],
    ['requires: ["@pantry/base"]\nconflicts: ["@pantry/simmer"]', "contract/conflict", "@kitchen/soup"],
    ['extends: "@pantry/stock"\nrequires: ["@pantry/cube"]', "contract/must-avoid", "@kitchen/soup"],
  ])("%s gives %s, in the repo's own file", async (declaration, rule, hint) => {
    expect(await findings(soup(declaration), PANTRY)).toMatchObject([
      { rule, file: "atoms/soup.md", hint: expect.stringContaining(hint) },
    ]);
  });

  test("extends inherits fields through the pack's own chain", async () => {
    const root = await kitchen(atom("@kitchen/soup", "method", 'extends: "@pantry/stock"'), PANTRY);
    const { diagnostics, manifest, artifacts } = await compile({ root });
    expect(diagnostics).toEqual([]);
    expect(manifest.atoms[0]).toMatchObject({ tags: ["soup"], contract: { "must-avoid": ["@pantry/cube"] } });
    expect(artifacts.get("@kitchen/soup/chunks/core.md").content).toContain("1. Blanch the bones");
  });

  test("finds a cycle that runs through a pack", async () => {
    const pack = { ...config("@a"), ...atom("@a/loop", "method", 'steps: [Go]\nrequires: ["@kitchen/soup"]') };
    expect(await findings(soup('requires: ["@a/loop"]'), pack)).toMatchObject([
      { rule: "graph/cycle", file: "atoms/soup.md", line: 6, message: expect.stringContaining("@a/loop -> @kitchen") },
    ]);
  });

  const deli = {
    ...config("@deli"),
    ...atom("@deli/both", "method", 'steps: [Go]\nrequires: ["@pantry/stock", "@pantry/cube"]'),
  };

  test("a clash between two packs counts only where the repo loads it", async () => {
    expect(await findings(soup('related: ["@deli/both"]'), PANTRY, deli)).toEqual([]);
    const root = await kitchen({ ...soup('requires: ["@deli/both"]'), "a/SKILL.md": skill("a") }, PANTRY, deli);
    const { diagnostics, manifest } = await compile({ root, keepGoing: true });
    expect(diagnostics).toMatchObject([{ rule: "contract/must-avoid", file: "atoms/soup.md", line: 6 }]);
    expect(manifest.atoms.map(({ id }) => id)).toEqual(["@kitchen/a"]);
    for (const command of ["build", "check"]) {
      expect(skillpress([command, root])).toMatchObject({ status: 1 });
      expect(skillpressJson([command, root]).json.diagnostics.map(({ rule }) => rule)).toContain("contract/must-avoid");
    }
  });

  test("says what to install", async () => {
    const declared = { ...config("@kitchen", 'dependencies: {"@deli": "^1"}'), ...soup('requires: ["@deli/both"]') };
    expect(await findings(declared)).toMatchObject([{ severity: "warning", hint: "Run `skillpress install`." }]);
    expect((await findings(declared, deli))[0]).toMatchObject({
      rule: "graph/pack-not-installed",
      hint: "Run `skillpress install @pantry`.",
    });
  });

  test("the repo's own names and atoms win, also over its own release", async () => {
    const old = { ...config("@kitchen"), ...atom("@kitchen/gone", "term", "definition: Gone.") };
    const files = { ...soup('requires: [knives, "@kitchen/gone"]'), "knives/SKILL.md": skill("knives") };
    expect(await findings(files, PANTRY, old)).toMatchObject([{ rule: "graph/unresolved-id" }]);
  });
});

describe("a pack that ships only sources", () => {
  const PRIME = {
    ".primes/@oven/pack.yaml": 'name: "@oven"\nversion: 1.0.0\n',
    ".primes/@oven/compiled/_index.xml": "<prime_index/>",
    ".primes/@oven/primes/sources/all.prime": ["Roast", "Bake"]
      .map(
        (name) =>
          `method ${name} {\n  id: "@oven/${name.toLowerCase()}"\n  description: "To ${name}."\n  steps: ["${name} it well"]\n}\n`,
      )
      .join("\n"),
  };
  const pie = atom("@kitchen/pie", "method", 'extends: "@oven/bake"\nrequires: ["@oven/roast"]');

  test("is linked against before it is built, and a check writes nothing", async () => {
    const root = await kitchen({ ...pie, ...PRIME });
    const { diagnostics, artifacts } = await compile({ root });
    expect(diagnostics).toEqual([]);
    expect(artifacts.get("@kitchen/pie/chunks/full.md").content).toContain("Bake it well");
    expect(existsSync(join(root, ".primes/.built"))).toBe(false);
    expect(skillpress(["show", "@oven/bake"], { cwd: root }).stderr).toContain("is not built yet");
  });

  test("is built beside its files, and its build goes when it does", async () => {
    const root = tempRepo(PRIME);
    const before = readTree(join(root, ".primes/@oven"));
    expect(await buildInstalledSources(root)).toEqual({ built: ["@oven"], diagnostics: [] });
    expect(readTree(join(root, ".primes/@oven"))).toEqual(before);
    expect(skillpress(["show", "@oven/bake"], { cwd: root }).stdout).toContain("Bake it well");
    rmSync(join(root, ".primes/@oven/primes"), { recursive: true });
    expect(await buildInstalledSources(root)).toMatchObject({
      built: [],
      diagnostics: [{ rule: "input/unreadable-pack" }],
    });
    expect(existsSync(join(root, ".primes/.built/@oven"))).toBe(false);
  });
});

describeCorpora("an installed pack from another Prime compiler", () => {
  test("can be required and resolved", () => {
    const root = tempRepo();
    const folder = join(root, ".primes/@web-style");
    cpSync(corpusPath("prime-web-style"), folder, { recursive: true });
    const [, id] = /<atom id="([^"]+)"/.exec(readFileSync(join(folder, "compiled/_index.xml"), "utf8"));
    writeFiles(root, { ...config("@kitchen"), ...soup(`requires: ["${id}"]`) });
    expect(skillpressJson(["build", root]).json.diagnostics).toEqual([]);
    const { atoms } = skillpressJson(["resolve", "soup"], { cwd: root }).json;
    expect(atoms.map((found) => found.id)).toContain(id);
    for (const { path } of atoms) expect(readFileSync(`${root}/dist/${path}`, "utf8")).not.toBe("");
  });
});
