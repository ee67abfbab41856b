import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { openBuild } from "../packages/cli/src/api/runtime.ts";
import { atCall, cleanBuild, contentsOf, copyOf, readers, SHARED_IDS, start } from "./support/interrupted.ts";
import { readAsPacked } from "./support/packed-view.ts";
import { tempRepo } from "./support/repo.ts";
import { BINARY, skillpress, skillpressJson } from "./support/run.ts";

let editions: ReturnType<typeof cleanBuild>[];
beforeAll(() => {
  editions = ["leek", "onion", "pea"].map((word) => cleanBuild(word));
});

const soupsIn = (text) => [...text.matchAll(/Stir the (\w+) soup/g)].map(([, word]) => word).join();

it.each([
  ["search", "/dist/search/"],
  ["resolve", "/dist/@k/s11/"],
  ["show", "/dist/@k/s11/"],
])("%s starts again when a rebuild lands just before it reads %s", (name, path) => {
  const [leek, onion] = editions;
  const dist = copyOf(leek);
  const run = ["build", onion.root, "--out", dist];
  const env = atCall({ functions: ["openSync", "readFileSync"], path, count: 1, run });
  const { status, stdout } = skillpress(readers(dist)[name], { env });
  expect([status, stdout]).toEqual([0, skillpress(readers(onion.dist)[name]).stdout]);
});

it.each([
  ["verify", "/dist/@k/s11/"],
  ["verify", "/dist/@k/leek9/"],
  ["pack", "/dist/@k/s11/"],
])("%s says so when a rebuild lands just before it reads %s", (name, path) => {
  const [leek, onion] = editions;
  const dist = copyOf(leek);
  const run = ["build", onion.root, "--out", dist];
  const env = atCall({ functions: ["openSync", "readFileSync"], path, count: 1, run });
  const { status, json } = skillpressJson(readers(dist)[name], { env });
  expect([status, json.error?.code]).toEqual([1, "outdated-build"]);
});

it("builds of different sources at once all succeed, and the API and an MCP server never mix them", async () => {
  const dist = copyOf(editions[0]);
  const api = openBuild(dist);
  const client = new Client({ name: "test", version: "1.0.0" });
  const args = [BINARY, "mcp", "--dir", dist];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  onTestFinished(() => client.close());

  const answers = new Set();
  async function read() {
    const { content, isError } = await client.callTool({
      name: "prime_read",
      arguments: { ids: SHARED_IDS, level: "full" },
    });
    const served = content.map(({ text }) => text).join();
    if (isError) expect(served).toMatch(/being written|was rebuilt/);
    else answers.add(soupsIn(served));
    try {
      answers.add(soupsIn(JSON.stringify(api.show(SHARED_IDS))));
    } catch (error) {
      expect(["unfinished-build", "outdated-build"]).toContain(error.code);
    }
  }

  let running = true;
  const builds = Promise.all([...editions, editions[1]].map(({ root }) => start(["build", root, "--out", dist])));
  void builds.then(() => {
    running = false;
  });
  while (running) await read();
  expect(await builds).toEqual([0, 0, 0, 0]);
  expect(editions.map(({ contents }) => contents)).toContainEqual(contentsOf(dist));
  for (const answer of answers) expect(answer).toMatch(/^(\w+),\1$/);

  // The cache of each repo now describes a folder that another may have written over.
  for (const { root, contents } of editions) {
    expect(skillpress(["build", root, "--out", dist]).status).toBe(0);
    expect(contentsOf(dist)).toEqual(contents);
  }
  answers.clear();
  await read();
  expect([...answers]).toEqual(["pea,pea"]);
});

it("first builds at once leave one whole build", async () => {
  const dist = join(tempRepo(), "dist");
  const ends = await Promise.all(editions.map(({ root }) => start(["build", root, "--out", dist])));
  expect(ends).toEqual([0, 0, 0]);
  expect(editions.map(({ contents }) => contents)).toContainEqual(contentsOf(dist));
});

it.each(["first builds", "rebuilds"])("packed %s at once show a reader one whole build at a time", async (kind) => {
  const packed = ["leek", "onion", "pea"].map((word) => cleanBuild(word, "packed"));
  const dist = kind === "rebuilds" ? copyOf(packed[2]) : join(tempRepo(), "dist");
  const allowed = [...packed.map(({ contents }) => contents.files), ...(kind === "rebuilds" ? [] : [undefined])];
  let ends: unknown;
  void Promise.all(packed.map(({ root }) => start(["build", root, "--out", dist]))).then((codes) => {
    ends = codes;
  });
  while (!ends) {
    expect(allowed).toContainEqual(readAsPacked(dist));
    await setImmediate();
  }
  expect(ends).toEqual([0, 0, 0]);
  expect(packed.map(({ contents }) => contents)).toContainEqual(contentsOf(dist));
  for (const { root, contents } of packed) {
    expect(skillpress(["build", root, "--out", dist]).status).toBe(0);
    expect(contentsOf(dist)).toEqual(contents);
  }
});
