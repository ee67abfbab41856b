import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mockRegistry, runClient } from "./support/mock-registry.ts";
import { readTree, tempRepo, writeFiles } from "./support/repo.ts";
import { goodPack, type TestPack } from "./support/tarballs.ts";

const LOCK = ".primes/lock.yaml";
const kitchen = (version: string) => goodPack({ version, dependencies: { "@my/pantry": "^1" } });
const pantry = (version: string) => goodPack({ name: "@my/pantry", version });

async function setUp(packs: TestPack[] = [kitchen("1.0.0"), pantry("1.0.0")]) {
  const registry = await mockRegistry(packs);
  const cwd = tempRepo();
  const install = async (...args: string[]) =>
    (await runClient(["install", ...args], { cwd, env: { PRIME_REGISTRY: registry.url } })).json;
  await install("@kitchen");
  return { ...registry, packs, cwd, install };
}

test("a bare install keeps to the lockfile, and needs no network when all is there", async () => {
  const { packs, cwd, install, requests } = await setUp();
  const before = readTree(cwd);
  expect(before["skillpress.yaml"]).toBe('dependencies:\n  "@kitchen": "^1.0.0"\n');
  packs.push(kitchen("1.1.0"), kitchen("2.0.0"), pantry("1.5.0"));
  requests.length = 0;
  expect((await install()).packs).toMatchObject([{ state: "unchanged" }, { state: "unchanged" }]);
  expect(requests).toEqual([]);

  rmSync(join(cwd, ".primes/@my"), { recursive: true });
  writeFiles(cwd, { ".primes/@kitchen/compiled/notes.md": "edited" });
  expect((await install()).packs).toMatchObject([{ state: "restored" }, { state: "restored" }]);
  expect(readTree(cwd)).toEqual(before);
});

test("a folder that no install made is never replaced", async () => {
  const { packs, cwd, install } = await setUp();
  packs.push(goodPack({ name: "@mine" }));
  writeFiles(cwd, { ".primes/@mine/notes.md": "by hand" });
  const before = readTree(cwd);
  expect((await install("@mine")).error).toMatchObject({
    code: "folder-clash",
    message: expect.stringContaining("@mine"),
  });
  expect(readTree(cwd)).toEqual(before);
});

test("an edited pack is named, and kept as a copy", async () => {
  const { cwd, install } = await setUp();
  writeFiles(cwd, { ".primes/@kitchen/notes.md": "edited" });
  const { edited } = await install();
  expect(edited).toMatchObject([{ name: "@kitchen" }]);
  expect(readTree(edited[0].copy)["notes.md"]).toBe("edited");
  expect((await install()).edited).toEqual([]);
});

test("naming a pack moves only that pack, and --update moves all", async () => {
  const { packs, install } = await setUp();
  packs.push(kitchen("1.1.0"), kitchen("2.0.0"), kitchen("3.0.0-rc.1"), pantry("1.5.0"));
  expect((await install("@kitchen")).packs).toMatchObject([
    { version: "1.1.0", previous: "1.0.0" },
    { version: "1.0.0" },
  ]);
  expect((await install("--update")).packs).toMatchObject([{ version: "1.1.0" }, { version: "1.5.0" }]);
  expect((await install("@kitchen@latest")).packs[0].version).toBe("2.0.0");
});

test("--frozen reproduces an install from the lockfile alone, and refuses one that is out of date", async () => {
  const { cwd, install, packs } = await setUp();
  packs.push(kitchen("1.1.0"));
  const clone = tempRepo({ [LOCK]: readTree(cwd)[LOCK] ?? "" });
  expect((await runClient(["install", "--frozen"], { cwd: clone })).status).toBe(0);
  expect(readTree(join(clone, ".primes"))).toEqual(readTree(join(cwd, ".primes")));

  for (const dependencies of ['{"@kitchen": ^1.1}', '{"@kitchen": ^1, "@new": "*"}', "{}"]) {
    writeFiles(cwd, { "skillpress.yaml": `dependencies: ${dependencies}\n` });
    const before = readTree(cwd);
    expect((await install("--frozen")).error.code).toBe("lockfile-out-of-date");
    expect(readTree(cwd)).toEqual(before);
  }
});

test("a locked version whose bytes have changed in the registry is refused", async () => {
  const { cwd, install, packs } = await setUp();
  packs[0] = goodPack({ files: { "notes.md": "swapped" } });
  rmSync(join(cwd, ".primes/@kitchen"), { recursive: true });
  expect((await install("@kitchen")).error.code).toBe("hash-mismatch");
  expect(existsSync(join(cwd, ".primes/@kitchen"))).toBe(false);
});

test("packs that nothing needs are removed, and other folders stay", async () => {
  const { cwd, install } = await setUp();
  writeFiles(cwd, { "skillpress.yaml": "dependencies:\n", ".primes/@mine/notes.md": "mine" });
  expect(await install()).toMatchObject({
    removed: [{ name: "@kitchen" }, { name: "@my/pantry" }],
    unlisted: ["@mine"],
  });
  expect(readdirSync(join(cwd, ".primes")).filter((name) => name.startsWith("@"))).toEqual(["@mine"]);
});

test("a pack that a pulled lockfile has dropped is removed, unless it was edited", async () => {
  const { cwd, install } = await setUp();
  writeFiles(cwd, {
    "skillpress.yaml": "dependencies: {}\n",
    [LOCK]: "format: 1\npacks: {}\n",
    ".primes/@kitchen/mine.md": "mine",
  });
  expect(await install("--frozen")).toMatchObject({ removed: [{ name: "@my/pantry" }], unlisted: ["@kitchen"] });
});

test("a failure in one pack leaves the others as they were", async () => {
  const { cwd, install, packs } = await setUp();
  packs.push(kitchen("1.1.0"), goodPack({ name: "@my/pantry", version: "1.1.0", extra: [{ path: "../out" }] }));
  const before = readTree(cwd);
  expect((await install("--update")).error.message).toContain("@my/pantry 1.1.0 cannot be installed");
  expect(readTree(cwd)).toEqual(before);
});

test("installs at the same time take turns, and a crashed one is cleared away", async () => {
  const { cwd, install, packs } = await setUp();
  writeFiles(cwd, { ".primes/.installing/pid": String(2 ** 30), ".primes/.installing/new-0/pack.yaml": "" });
  const last = await runClient(["install"], { cwd });
  expect([last.status, existsSync(join(cwd, ".primes/.installing"))]).toEqual([0, false]);
  const names = ["@a", "@b", "@c"];
  packs.push(...names.map((name) => goodPack({ name })));
  await Promise.all(names.map((name) => install(name)));
  expect((await install("--frozen")).packs).toHaveLength(5);
});

test("packs that would share a folder are refused", async () => {
  const { install, packs } = await setUp();
  packs.push(goodPack({ name: "@my" }));
  expect((await install("@my")).error.code).toBe("folder-clash");
});

test.skipIf(process.platform === "win32")("the executable bit is kept, and setuid is not", async () => {
  const { cwd } = await setUp([goodPack({ extra: [{ path: "run.sh", mode: 0o4755 }] })]);
  expect(statSync(join(cwd, ".primes/@kitchen/run.sh")).mode & 0o4100).toBe(0o100);
});
