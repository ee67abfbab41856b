import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { evict } from "../packages/compiler/src/driver/cache/evict.ts";
import { config } from "./support/installed.ts";
import { copyOfLib } from "./support/lib-copy.ts";
import { type Files, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";
import { hashTree } from "./support/tree.ts";

const SOUP = "skills/soup/SKILL.md";
const REPO = {
  ...config("@kitchen"),
  [SOUP]: skill("soup", { body: "Add salt. See [the notes](gone.md).\n" }),
  "skills/bread/SKILL.md": skill("bread"),
};
const isPosix = process.platform !== "win32";

function setUp(files: Files = REPO) {
  const [root, cache] = [tempRepo(files), join(tempRepo(), "cache")];
  const options = { env: { SKILLPRESS_CACHE_DIR: cache } };
  const build = (...flags: string[]) => skillpressJson(["build", root, ...flags], options).json;
  const entries = (): string[] => readdirSync(cache).map((name) => join(cache, name));
  return { root, cache, dist: join(root, "dist"), options, build, entries };
}

/** Builds through a bundle's API, and counts the files that it had to compile. */
async function compiledBy(root: string, cache: string, options = {}, lib = join(PROJECT_ROOT, "lib")): Promise<number> {
  vi.stubEnv("SKILLPRESS_CACHE_DIR", cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { build } = await import(pathToFileURL(join(lib, "index.js")).href);
  let compiled = 0;
  await build({ root, ...options, onProgress: ({ done }) => (compiled += Number(done > 0)) });
  return compiled;
}

/** Keeps the size and the modification time. */
function editUnseen(file: string, from: string, to: string): void {
  const { atimeMs, mtimeMs } = statSync(file);
  writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
  utimesSync(file, atimeMs / 1000, mtimeMs / 1000);
}

describe("reuse", () => {
  test("compiles only what changed, in content or in the settings that bear on it", async () => {
    const { root, cache } = setUp();
    expect(await compiledBy(root, cache)).toBe(2);
    expect(await compiledBy(root, cache, { version: "2.0.0" })).toBe(0);
    editUnseen(join(root, SOUP), "salt", "mace");
    expect(await compiledBy(root, cache)).toBe(1);
    writeFiles(root, config("@kitchen", "budgets: { core: 80 }"));
    expect(await compiledBy(root, cache)).toBe(2);
    expect(await compiledBy(root, cache, { cache: false })).toBe(2);
  });

  test("remembers a small edit to a larger repo", async () => {
    const skills = Array.from({ length: 20 }, (_, n) => [`skills/dish-${n}/SKILL.md`, skill(`dish-${n}`)]);
    const { root, cache } = setUp({ ...REPO, ...Object.fromEntries(skills) });
    expect(await compiledBy(root, cache)).toBe(22);
    for (const [path, text] of skills.slice(0, 4)) {
      writeFiles(root, { [path]: `${text}More.\n` });
      expect(await compiledBy(root, cache)).toBe(1);
    }
    expect(await compiledBy(root, cache)).toBe(0);
  });

  test("infers the edges of a clean build as the names that a file uses come and go", () => {
    const body = "First use the `stock` skill.\n\nFor a side, see the `bread` skill.\n";
    const { root, dist, build } = setUp({ ...REPO, [SOUP]: skill("soup", { body }) });
    const edgesAfter = (files: Files): string => {
      writeFiles(root, files);
      build();
      expect(build("--no-cache").files.written).toBe(0);
      return readFileSync(join(dist, "@kitchen/soup/graph.yaml"), "utf8");
    };
    expect(edgesAfter({})).toContain("@kitchen/bread");
    expect(edgesAfter({ "skills/salad/SKILL.md": skill("salad") })).toContain("@kitchen/bread");
    expect(edgesAfter({ "skills/stock/SKILL.md": skill("stock") })).toContain("@kitchen/stock");
    expect(edgesAfter({ [SOUP]: skill("soup", { body: body.replace("First use", "Skip") }) })).not.toContain(
      "requires",
    );
  });

  test("takes nothing from other code with the same version number", async () => {
    const { root, cache } = setUp();
    const lib = copyOfLib();
    for (const file of readdirSync(lib).filter((name) => name.endsWith(".js"))) {
      const code = readFileSync(join(lib, file), "utf8");
      if (code.includes("CacheStore")) writeFileSync(join(lib, file), code.replace(/"[0-9a-f]{64}"/g, '"other code"'));
    }
    await compiledBy(root, cache);
    expect(await compiledBy(root, cache, {}, lib)).toBe(2);
    expect(await compiledBy(root, cache, {}, lib)).toBe(0);
  });

  test("--no-cache and remark plugins leave the cache alone", async () => {
    const { root, cache, build } = setUp();
    expect(build("--no-cache").ok).toBe(true);
    expect(await compiledBy(root, cache, { remarkPlugins: [() => () => {}] })).toBe(2);
    expect(existsSync(cache)).toBe(false);
  });

  test("a build with no change reports the same, whether it passed or failed", () => {
    const { root, build, options } = setUp();
    const first = build("--left-out");
    expect(first.summary.warnings).toBe(1);
    expect(build("--left-out")).toEqual({
      ...first,
      files: { written: 0, unchanged: first.files.written, removed: 0 },
    });
    writeFiles(root, config("@kitchen", "exclud: []"));
    const failed = skillpress(["build", root], options);
    expect(failed.status).toBe(1);
    expect(skillpress(["build", root], options)).toEqual(failed);
  });

  test("flags are inputs too", () => {
    const { dist, build } = setUp();
    build();
    expect(build("--version", "3.0.0").summary.version).toBe("3.0.0");
    expect(build("--strict").ok).toBe(false);
    build("--report");
    expect(build("--report").files.written).toBe(0);
    expect(existsSync(join(dist, "report.html"))).toBe(true);
    expect(build().files.removed).toBe(1);
  });
});

describe("what looks unchanged and is not", () => {
  test("a source of the same size and modification time", () => {
    const { root, dist, build } = setUp();
    build();
    editUnseen(join(root, SOUP), "salt", "mace");
    build();
    expect(readFileSync(join(dist, "@kitchen/soup/chunks/full.md"), "utf8")).toContain("mace");
  });

  const FULL = "@kitchen/soup/chunks/full.md";
  test.each<[string, (dist: string) => void]>([
    ["edited unseen", (dist) => editUnseen(join(dist, FULL), "salt", "mace")],
    ["the last one written, edited unseen", (dist) => editUnseen(join(dist, "SHA256SUMS"), "full.md", "fool.md")],
    ["deleted", (dist) => rmSync(join(dist, FULL))],
    ["made executable", (dist) => chmodSync(join(dist, FULL), 0o755)],
    ["left beside a killed build's staging folder", (dist) => writeFiles(dist, { ".skillpress-staging/0": "part" })],
  ])("an artifact that was %s", (_, spoil) => {
    const { dist, build } = setUp();
    build();
    const whole = hashTree(dist);
    spoil(dist);
    build();
    expect(hashTree(dist)).toEqual(whole);
  });

  test("a folder that a build without the cache has written to since", () => {
    const { dist, build } = setUp();
    build();
    const whole = hashTree(dist);
    build("--no-cache", "--name", "@other");
    build();
    expect(hashTree(dist)).toEqual(whole);
  });

  test("one file among enough for a second thread", () => {
    const assets = Array.from({ length: 5000 }, (_, n) => [`skills/soup/assets/${n % 50}/${n}.txt`, `asset ${n}`]);
    const { dist, build } = setUp({ ...REPO, ...Object.fromEntries(assets) });
    build();
    editUnseen(join(dist, "sources/skills/soup/assets/9/959.txt"), "asset", "asses");
    expect(build().files.written).toBe(1);
    expect(skillpress(["verify", dist]).status).toBe(0);
  });
});

describe("the cache folder", () => {
  test.each<[string, (bytes: Buffer) => Uint8Array]>([
    ["emptied", () => Buffer.alloc(0)],
    ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ["altered", (bytes) => Buffer.from(bytes.toString("latin1").replaceAll(/salt|gone/g, "mace"), "latin1")],
  ])("files that were %s are only a miss", (_, damage) => {
    const { dist, build, entries } = setUp();
    build("--version", "2.0.0");
    const [{ diagnostics }, whole] = [build(), hashTree(dist)];
    expect(entries()).toHaveLength(4);
    for (const file of entries()) writeFileSync(file, damage(readFileSync(file)));
    expect(build().diagnostics).toEqual(diagnostics);
    expect(hashTree(dist)).toEqual(whole);
  });

  test("is not needed: one that cannot be made, or lies in the repo, is done without", () => {
    const { root } = setUp();
    for (const folder of [join(tempRepo({ file: "" }), "file/cache"), join(root, "cache")]) {
      expect(skillpress(["build", root], { env: { SKILLPRESS_CACHE_DIR: folder } }).status).toBe(0);
    }
    expect(readdirSync(root).sort()).toEqual(["dist", "skillpress.yaml", "skills"]);
  });

  test.runIf(isPosix)("is private, and not trusted once anyone can write to it", async () => {
    const { root, cache } = setUp();
    await compiledBy(root, cache);
    expect(statSync(cache).mode & 0o077).toBe(0);
    chmodSync(cache, 0o777);
    expect(await compiledBy(root, cache)).toBe(2);
  });

  test("is the user's own by default", () => {
    const [{ root }, caches] = [setUp(), tempRepo()];
    skillpress(["build", root], { env: { SKILLPRESS_CACHE_DIR: undefined, XDG_CACHE_HOME: caches } });
    expect(readdirSync(join(caches, "skillpress"))).toHaveLength(3);
  });

  test("loses its oldest files when there are too many, and any long unused, but none that are not its own", () => {
    const { cache, build, entries } = setUp();
    const nameOf = (number: number): string => `${String(number).padStart(32, "0")}.units`;
    const age = (name: string, days: number): void => {
      writeFiles(cache, { [name]: "" });
      utimesSync(join(cache, name), 0, Date.now() / 1000 - days * 86_400);
    };
    age("notes.txt", 99);
    age(nameOf(999), 31);
    build();
    expect(entries()).toHaveLength(4);
    for (let number = 1; number <= 450; number++) age(nameOf(number), number / 20);
    build("--version", "2.0.0");
    expect(entries()).toHaveLength(401);
    expect(readdirSync(cache)).toEqual(expect.arrayContaining(["notes.txt", nameOf(396)]));
  });

  test("keeps the files of the repo that was just built, even beyond its bound", () => {
    const { cache, build } = setUp();
    build();
    const own = readdirSync(cache);
    const [large, other] = [`${own[0].slice(0, 32)}.atoms`, `${"0".repeat(32)}.units`];
    writeFiles(cache, { [large]: "", [other]: "" });
    utimesSync(join(cache, other), 0, Date.now() / 1000 - 60);
    // Sparse, so it takes no room.
    truncateSync(join(cache, large), 1_100_000_000);
    evict(cache, large.slice(0, 32));
    expect(readdirSync(cache).sort()).toEqual([...own, large].sort());
  });
});
