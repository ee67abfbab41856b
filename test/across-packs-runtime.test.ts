import { readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { build } from "@skillpress/compiler/build";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { openBuild } from "../lib/runtime.js";
import { atom, config, install, PANTRY } from "./support/installed.ts";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { BINARY, skillpress, skillpressJson } from "./support/run.ts";

const KITCHEN = {
  ...config("@kitchen"),
  ...atom("@kitchen/soup", "method", 'steps: [Ladle]\nrequires: ["@pantry/base"]'),
  ...atom("@kitchen/raw", "method", 'steps: [Chill]\nconflicts: ["@pantry/simmer"]'),
};

async function project(files = KITCHEN, packs = [PANTRY]) {
  const root = tempRepo(files);
  for (const pack of packs) await install(root, pack);
  expect((await build({ root })).ok).toBe(true);
  return root;
}

const ids = (atoms) => atoms.map(({ id }) => id);
const ask = (cwd, ...args) => skillpressJson(args, { cwd }).json;
const SOUP = ["@pantry/simmer", "@pantry/base", "@kitchen/soup"];

describe("the commands", () => {
  test("resolve whole closures, with paths that open", async () => {
    const root = await project();
    const { atoms, text } = ask(root, "resolve", "soup", "--print");
    expect(ids(atoms)).toEqual(SOUP);
    expect(text).toContain("small bubbles");
    expect(readFileSync(`${root}/dist/${atoms[0].path}`, "utf8")).toContain("small bubbles");
    expect(ask(root, "resolve", "soup", "raw").error).toMatchObject({ code: "conflict" });
    expect(ids(ask(root, "activate", "--request", "a whetstone").load)).toEqual(["@pantry/knives"]);
    expect(skillpress(["show", "skills/knives/SKILL.md#store"], { cwd: root }).stdout).toBe(
      "## Store\n\nIn a block.\n",
    );
  });

  test("name the pack that is missing", async () => {
    const root = await project(KITCHEN, []);
    const hint = expect.stringContaining("skillpress install @pantry");
    expect(ask(root, "resolve", "soup").error).toMatchObject({ code: "missing-dependency", hint });
    expect(ask(root, "show", "@pantry/base").error).toMatchObject({ code: "unknown-target", hint });
  });

  test("work with packs alone, but not with a mistyped folder", async () => {
    const root = tempRepo();
    await install(root, PANTRY);
    const [hit] = ask(root, "search", "whetstone").results;
    expect(readFileSync(hit.path, "utf8")).toContain("whetstone");
    expect(ids(ask(root, "resolve", "base").atoms)).toEqual(SOUP.slice(0, 2));
    expect(ids(ask(root, "show", "skills/knives").results)).toEqual(["@pantry/knives"]);
    expect(ask(root, "search", "whetstone", "--dir", "dsit").error).toMatchObject({ code: "no-build" });
  });
});

describe("the API", () => {
  test("prefers the build's own names and ids", async () => {
    const own = {
      "skills/knives/SKILL.md": skill("knives"),
      ...atom("@pantry/simmer", "term", "definition: Tiny bubbles."),
    };
    const skills = openBuild(join(await project({ ...KITCHEN, ...own }), "dist"));
    expect(ids(skills.show(["knives", "skills/knives", "skills/knives/SKILL.md"]).results)).toEqual([
      "@kitchen/knives",
    ]);
    expect(skills.search("bubbles").results).toMatchObject([{ path: "@pantry/simmer/chunks/core.md" }]);
  });

  test("finds packs above the build, follows installs, and passes over a damaged pack", async () => {
    const root = await project(KITCHEN, []);
    writeFiles(root, { "out/.keep": "" });
    renameSync(join(root, "dist"), join(root, "out/skills"));
    const skills = openBuild(join(root, "out/skills"));
    expect(() => skills.resolve({ ids: ["soup"] })).toThrow("@pantry is not installed");
    const folder = await install(root, PANTRY);
    const { atoms } = skills.resolve({ ids: ["soup"] });
    expect(readFileSync(resolve(skills.dir, atoms[0].path), "utf8")).toContain("small bubbles");
    writeFiles(folder, { "compiled/manifest.json": '{"format": 99}' });
    expect(skills.search("ladle")).toMatchObject({ results: [{}], warnings: [expect.stringContaining("Upgrade")] });
  });

  test("reads nothing outside the builds", async () => {
    const root = await project({ ...KITCHEN, "private.txt": "private" });
    const compiled = join(root, ".primes/@pantry/compiled");
    rmSync(join(compiled, "@pantry/cube/chunks/full.md"));
    symlinkSync(join(root, "private.txt"), join(compiled, "@pantry/cube/chunks/full.md"));
    const manifest = readFileSync(join(compiled, "manifest.json"), "utf8");
    writeFiles(compiled, {
      "manifest.json": manifest.replace("@pantry/simmer/chunks/full.md", "../../../private.txt"),
    });
    const skills = openBuild(join(root, "dist"));
    for (const id of ["cube", "simmer"]) expect(() => skills.show(id)).toThrow("not a file inside");
    expect(() => skills.resolve({ ids: ["simmer"] })).toThrow("not a file inside");
  });

  test("scores are those of one build, however the skills are shared among packs", async () => {
    const word = fc.constantFrom("oven", "flour", "knife", "butter", "yeast", "ladle");
    const words = fc.array(word, { minLength: 1, maxLength: 8 }).map((list) => list.join(" "));
    const skills = fc.array(fc.record({ body: words, pack: fc.constantFrom("@a", "@b", "@c") }), {
      minLength: 4,
      maxLength: 9,
    });
    const scores = (root, query) =>
      Object.fromEntries(
        openBuild(join(root, "dist"))
          .search(query)
          .results.map(({ id, score }) => [id.split("/")[1], score]),
      );
    const property = fc.asyncProperty(skills, words, async (all, query) => {
      const filesOf = (wanted) =>
        Object.fromEntries(
          all.flatMap(({ body, pack }, n) => (wanted(pack) ? [[`s${n}/SKILL.md`, skill(`s${n}`, { body })]] : [])),
        );
      const [own, ...packs] = [...new Set(all.map(({ pack }) => pack))].map((name) => ({
        ...config(name),
        ...filesOf((pack) => pack === name),
      }));
      const whole = await project({ ...config("@a"), ...filesOf(() => true) }, []);
      expect(scores(await project(own, packs), query)).toEqual(scores(whole, query));
    });
    await fc.assert(property, { seed: 6, numRuns: 8 });
  });
});

describe("the MCP server", () => {
  const clients = [];
  afterAll(() => Promise.all(clients.map((client) => client.close())));

  async function connect(cwd) {
    const client = new Client({ name: "test", version: "1.0.0" });
    clients.push(client);
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [BINARY, "mcp"], cwd, stderr: "ignore" }),
    );
    const text = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;
    const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
    return { client, text, read, call: async (name, args) => JSON.parse(await text(name, args)) };
  }

  test("picks up an install, an upgrade and a removal", async () => {
    const root = await project(KITCHEN, []);
    const { call, text } = await connect(root);
    const soup = () => call("prime_query", { scope: "show", id: "soup" });
    expect((await soup()).error.message).toContain("@pantry is not installed");
    await install(root, PANTRY);
    expect(ids((await soup()).results)).toEqual(SOUP.toReversed());
    const { hits } = await call("prime_resolve", { brief: "ladle" });
    expect(readFileSync(hits[0].path, "utf8")).toContain("small bubbles");
    const folder = await install(root, { ...PANTRY, ...atom("@pantry/simmer", "term", "definition: Barely moving.") });
    expect(await text("prime_read", { ids: ["@pantry/simmer"] })).toContain("Barely moving");
    rmSync(folder, { recursive: true });
    expect((await soup()).error.code).toBe("missing-dependency");
  });

  test("serves a project that has only packs, with their indexes", async () => {
    const root = tempRepo();
    const { client, call, read } = await connect(root);
    expect((await call("prime_resolve", { brief: "whetstone" })).error.code).toBe("no-build");
    await install(root, PANTRY);
    expect(ids((await call("prime_resolve", { brief: "whetstone" })).hits)).toEqual(["@pantry/knives"]);
    const [, href] = /href="([^"]+)"/.exec(await read("prime://_index.xml"));
    expect((await client.listResources()).resources.map(({ uri }) => uri)).toContain(`prime://${href}`);
    expect(await read(`prime://${href}`)).toContain('id="@pantry/simmer"');
    expect(await read("prime://atom/full/@pantry/simmer")).toContain("small bubbles");
    await expect(read("prime://packs/@pantry/pack.yaml")).rejects.toThrow("has no");
  });
});
