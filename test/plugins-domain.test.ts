import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import diet from "../corpus-examples/plugin/plugins/diet.js";
import { build } from "../lib/index.js";
import { openBuild } from "../lib/runtime.js";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { BINARY, PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";

const [CHICKEN, LENTIL, VEGAN] = ["chicken-soup", "lentil-soup", "rule-vegan"].map((name) => `@canteen/${name}`);
const query = "a warming vegan soup";
const ids = (list) => list.map(({ id }) => id);

const cwd = tempRepo();
const open = (...hooks) => openBuild(join(cwd, "dist"), { hooks });

beforeAll(async () => {
  cpSync(join(PROJECT_ROOT, "corpus-examples/plugin"), cwd, { recursive: true });
  expect((await build({ root: cwd, plugins: true })).diagnostics).toEqual([]);
});

test("the example's build hooks do what its README says", () => {
  expect(open().show("lentil-soup").results[0].text).toContain("200 °C (392 °F)");
  expect(ids(open().resolve({ ids: [CHICKEN] }).atoms)).toContain("@canteen/rule-label-dishes");
  expect(readFileSync(join(cwd, "dist/vegan-dishes.txt"), "utf8")).toBe(`${LENTIL}\n`);
});

describe("intent", () => {
  test("a brief switches a clause on, unless the caller says otherwise in any letter case", () => {
    const request = { query: "plant-based lentils" };
    expect(ids(open().resolve(request).atoms)).toEqual([LENTIL]);
    expect(ids(open(diet).resolve(request).atoms)).toContain(VEGAN);
    const overruled = open(diet).resolve({ ...request, intent: { Diet: "any" } });
    expect([ids(overruled.atoms), overruled.intent]).toEqual([[LENTIL], { Diet: "any" }]);
  });

  test("the first plugin wins a key, and the others add theirs", () => {
    const other = { name: "other", intent: () => ({ diet: "keto", meal: "lunch", course: undefined }) };
    expect(open(diet, other).resolve({ query }).intent).toEqual({ diet: "vegan", meal: "lunch" });
  });
});

describe("rerank", () => {
  test("search, resolve and evaluate all follow it, before any limit", () => {
    const best = (runtime) => [
      runtime.search(query, { limit: 1, role: "skill" }).results[0].id,
      ids(runtime.resolve({ query }).atoms).find((id) => id.endsWith("soup")),
      runtime.evaluate([{ query, relevant: [CHICKEN] }]).misses.length === 0,
    ];
    expect(best(open())).toEqual([CHICKEN, CHICKEN, true]);
    expect(best(open(diet))).toEqual([LENTIL, LENTIL, false]);
  });

  test("a dropped skill is not chosen for its references, and a raised score earns no confidence", async () => {
    const root = tempRepo({
      "skills/old/SKILL.md": skill("old", { body: "See [the notes](references/notes.md).\n" }),
      "skills/old/references/notes.md": "# Rollback\n\nHow to roll back.\n",
      "skills/new/SKILL.md": skill("new", { body: "It has a rollback.\n" }),
    });
    await build({ root, name: "@kit" });
    const rerank = (matches) =>
      matches.flatMap(({ atom: { id, role } }) => (role === "skill" ? { id, score: id === "@kit/old" ? 0 : 1e6 } : []));
    const runtime = openBuild(join(root, "dist"), { hooks: [{ name: "newer", rerank }] });
    expect(ids(runtime.search("rollback").results)).toEqual(["@kit/new"]);
    const { atoms, confidence } = runtime.resolve({ query: "rollback of a submarine's ballast valve firmware" });
    expect([ids(atoms), confidence]).toEqual([["@kit/new"], "low"]);
  });
});

describe("validate-output", () => {
  const RECIPE = "\ufeffChop an onion.\r\nFry it in butter.\r\n";
  const FINDING = { rule: "plugin/diet", severity: "error", line: 2, column: 11, atom: VEGAN };

  test("the command checks a file or standard input against what the request loads", () => {
    writeFiles(cwd, { "soup.txt": RECIPE });
    const failed = skillpressJson(["validate-output", "soup.txt", "--query", query, "--plugins"], { cwd });
    expect(failed.status).toBe(1);
    expect(failed.json).toMatchObject({ diagnostics: [{ ...FINDING, file: "soup.txt" }], intent: { diet: "vegan" } });
    const piped = (...args: string[]) =>
      skillpress(["validate-output", "-", "lentil-soup", "--plugins", ...args], { cwd, input: RECIPE });
    expect(piped().status).toBe(0);
    expect(piped("--intent", "diet=vegan").stdout).toContain("Fry it in butter.");
  });

  test("a hook can read the atoms, and its warnings fail only under strict", () => {
    const validateOutput = (_, { atoms, read }) => [{ severity: "warning", message: read(atoms[0].id) }];
    const validate = (strict) => open({ name: "echo", validateOutput }).validateOutput("", { ids: [VEGAN], strict });
    expect(validate(false)).toMatchObject({ ok: true, diagnostics: [{ message: expect.stringContaining("in oil") }] });
    expect(validate(true).ok).toBe(false);
  });

  test("with nobody to check, it refuses rather than passes", () => {
    expect(() => open().validateOutput(RECIPE, { query })).toThrow(/validateOutput hook/);
  });

  test("the MCP server uses the hooks, and has the tool only when a plugin offers it", async () => {
    const connect = async (...flags: string[]) => {
      const client = new Client({ name: "test", version: "1.0.0" });
      const args = [BINARY, "mcp", "--dir", join(cwd, "dist"), ...flags];
      await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
      onTestFinished(() => client.close());
      return client;
    };
    const [plain, hooked] = await Promise.all([connect(), connect("--plugins", "--root", cwd)]);
    const tools = async (client) => (await client.listTools()).tools.map(({ name }) => name);
    expect(await tools(hooked)).toEqual([...(await tools(plain)), "prime_validate"]);
    const call = async (name, given) => JSON.parse((await hooked.callTool({ name, arguments: given })).content[0].text);
    expect(ids((await call("prime_resolve", { brief: query })).hits).sort()).toEqual([LENTIL, VEGAN]);
    expect(ids((await call("prime_query", { query })).results)).not.toContain(CHICKEN);
    expect(ids((await call("prime_query", { query, intent: { diet: "any" } })).results)).toContain(CHICKEN);
    const verdict = await call("prime_validate", { output: RECIPE, brief: query });
    expect(verdict).toMatchObject({ ok: false, diagnostics: [FINDING] });
  });
});

test.each([
  ["intent", () => JSON.parse("{"), "JSON"],
  ["intent", async () => ({}), "synchronous"],
  ["intent", () => ({ guests: 4 }), '"guests" must be a string'],
  ["rerank", () => [{ id: "@canteen/pie", score: 1 }], "@canteen/pie"],
  ["rerank", () => [{ id: LENTIL, score: Number.NaN }], "0 or more"],
  ["validateOutput", () => ["Too salty."], "must have a message"],
  ["validateOutput", () => [{ message: "Too salty.", severity: "fatal" }], "severity"],
  ["validateOutput", () => [{ message: "Too salty.", line: 0 }], "counted from 1"],
])("a fault in %s is refused in the plugin's name (%#)", (name, hook, words) => {
  const runtime = open({ name: "faulty", validateOutput: () => [], [name]: hook });
  expect(() => runtime.validateOutput("", { query })).toThrow(new RegExp(`"faulty" failed in ${name}: .*${words}`));
});
