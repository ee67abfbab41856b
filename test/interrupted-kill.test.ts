import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { openBuild } from "../packages/cli/src/api/runtime.ts";
import { atCall, cleanBuild, contentsOf, copyOf, JOURNAL, readers, SHARED_IDS } from "./support/interrupted.ts";
import { readAsPacked } from "./support/packed-view.ts";
import { readTree, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const CHANGES = ["openSync", "writeFileSync", "renameSync", "rmSync", "unlinkSync", "mkdirSync", "rmdirSync"];
const seeded = (max, numRuns, seed) => fc.sample(fc.integer({ min: 10, max }), { numRuns, seed, unbiased: true });

let leek: ReturnType<typeof cleanBuild>;
let onion: ReturnType<typeof cleanBuild>;
beforeAll(() => {
  [leek, onion] = [cleanBuild("leek"), cleanBuild("onion")];
});

function build({ root }, dist, flags = [], env = {}) {
  return skillpress(["build", root, "--out", dist, ...flags], { env }).status;
}

function kill(source, dist, flags, moment, env = {}) {
  const status = build(source, dist, flags, { ...env, ...atCall({ functions: CHANGES, path: "/dist", ...moment }) });
  // Windows reports a kill as exit code 1.
  expect(status).toBe(process.platform === "win32" ? 1 : null);
}

/** A folder that opens must hold one whole build. */
function expectWholeOrRefused(dist) {
  try {
    openBuild(dist).show(SHARED_IDS);
  } catch (error) {
    expect(["unfinished-build", "no-build"]).toContain(error.code);
    return;
  }
  const artifacts = Object.entries(contentsOf(dist).files).filter(([path]) => !path.startsWith(".skillpress-"));
  expect([leek.contents.files, onion.contents.files]).toContainEqual(Object.fromEntries(artifacts));
}

function expectRepair(source, dist, flags = [], env = {}) {
  expect(build(source, dist, flags, env)).toBe(0);
  expect(contentsOf(dist)).toEqual(source.contents);
}

const BEFORE_JOURNAL = { functions: ["renameSync"], count: 1 };
const BEFORE_LAST_STEP = { functions: ["unlinkSync"], path: JOURNAL, count: 1 };
const AMID_RENAMES = { functions: ["renameSync"], count: 40 };
const counted = (counts) => counts.map((count) => ({ count }));

describe("after SIGKILL, the folder is whole or refused, and the next build repairs it", () => {
  it.each([BEFORE_JOURNAL, ...counted(seeded(150, 2, 1))])("a first build, at %j", (moment) => {
    const dist = join(tempRepo(), "dist");
    kill(leek, dist, ["--no-cache"], moment);
    expectWholeOrRefused(dist);
    // With other sources, so that what the dead build wrote has to go.
    expectRepair(onion, dist, ["--no-cache"]);
  });

  it.each([BEFORE_JOURNAL, BEFORE_LAST_STEP, ...counted(seeded(300, 2, 2))])("a rebuild, at %j", (moment) => {
    const dist = copyOf(leek);
    kill(onion, dist, ["--no-cache"], moment);
    expectWholeOrRefused(dist);
    expectRepair(leek, dist, ["--no-cache"]);
  });

  it.each([AMID_RENAMES, ...counted(seeded(60, 1, 3))])("a cached rebuild whose edit is undone, at %j", (moment) => {
    const original = readTree(leek.root);
    const source = { ...leek, root: tempRepo(original) };
    const dist = join(source.root, "dist");
    expect(build(source, dist)).toBe(0);
    const edited = Object.entries(original).map(([path, text]) => [path, text.replace("Stir", "Boil")]);
    writeFiles(source.root, Object.fromEntries(edited));
    kill(source, dist, [], moment);
    expectWholeOrRefused(dist);
    writeFiles(source.root, original);
    expectRepair(source, dist);
  });

  it("a build that is saving its cache", () => {
    const env = { SKILLPRESS_CACHE_DIR: tempRepo({}, "kept") };
    const dist = join(tempRepo(), "dist");
    kill(leek, dist, [], { functions: ["renameSync"], path: "/kept/", count: 1 }, env);
    expect(readdirSync(env.SKILLPRESS_CACHE_DIR)).toContainEqual(expect.stringMatching(/\.units\.[0-9a-f]+$/));
    expectRepair(leek, dist, [], env);
  });
});

it("every command refuses a half-written folder, which survives a second kill", () => {
  const dist = copyOf(leek);
  kill(onion, dist, ["--no-cache"], AMID_RENAMES);
  expect(existsSync(join(dist, JOURNAL))).toBe(true);
  for (const [name, args] of Object.entries(readers(dist))) {
    const { status, json } = skillpressJson(args);
    expect([name, status, json.error?.code]).toEqual([name, 1, "unfinished-build"]);
  }
  kill(leek, dist, ["--no-cache"], { count: 30 });
  expectWholeOrRefused(dist);
  expectRepair(onion, dist);
});

describe("after SIGKILL, a packed folder holds the old build or the new, and the next build repairs it", () => {
  let old: ReturnType<typeof cleanBuild>;
  let next: ReturnType<typeof cleanBuild>;
  beforeAll(() => {
    [old, next] = [cleanBuild("leek", "packed"), cleanBuild("onion", "packed")];
  });
  const AFTER_COMMIT = { functions: ["rmSync"], path: "/dist/sources/", count: 2 };

  it.each(counted(seeded(60, 2, 4)))("a first build, at %j", (moment) => {
    const dist = join(tempRepo(), "dist");
    kill(old, dist, ["--no-cache"], moment);
    expect([undefined, old.contents.files]).toContainEqual(readAsPacked(dist));
    expectRepair(next, dist, ["--no-cache"]);
  });

  it.each(counted(seeded(110, 3, 5)))("a cached rebuild after an edit that is then undone, at %j", (moment) => {
    const original = readTree(old.root);
    const source = { ...old, root: tempRepo(original) };
    const dist = join(source.root, "dist");
    expect(build(source, dist)).toBe(0);
    const replaceSkills = (files) => {
      rmSync(join(source.root, "skills"), { recursive: true });
      writeFiles(source.root, files);
    };
    replaceSkills(readTree(next.root));
    kill(source, dist, [], moment);
    expect([old.contents.files, next.contents.files]).toContainEqual(readAsPacked(dist));
    replaceSkills(original);
    expectRepair(source, dist);
  });

  it("a rebuild that has committed, whose repair is killed too", () => {
    const dist = copyOf(old);
    kill(next, dist, ["--no-cache"], AFTER_COMMIT);
    expect(readAsPacked(dist)).toEqual(next.contents.files);
    kill(old, dist, ["--no-cache"], { functions: ["renameSync"], count: 3 });
    expect(readAsPacked(dist)).toEqual(next.contents.files);
    expectRepair(leek, dist);
  });
});
