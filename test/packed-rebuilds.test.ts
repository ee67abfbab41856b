import fs, { cpSync, existsSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { compile } from "@skillpress/compiler/compile";
import { LiveBuild } from "@skillpress/mcp/live-build";
import { show } from "@skillpress/runtime/show";
import { beforeAll, expect, test } from "vitest";
import { openBuild } from "../packages/cli/src/api/runtime.ts";
import { writeBuild } from "../packages/compiler/src/driver/write/write-build.ts";
import { atCall, cleanBuild, copyOf, JOURNAL, readers, SHARED_IDS, start } from "./support/interrupted.ts";
import { skill, tempRepo } from "./support/repo.ts";
import { skillpress } from "./support/run.ts";

const READS = ["statSync", "openSync", "readFileSync"];
const WRITES = ["renameSync", "rmSync", "unlinkSync"];

/** Calls `step` before each call of these functions of the file system, while `action` runs. */
function stepping<Result>(names: string[], step: () => void, action: () => Result): Result {
  const originals = names.map((name) => fs[name]);
  let isInStep = false;
  names.forEach((name, at) => {
    fs[name] = (...args) => {
      if (!isInStep) {
        isInStep = true;
        step();
        isInStep = false;
      }
      return originals[at](...args);
    };
  });
  syncBuiltinESMExports();
  try {
    return action();
  } finally {
    names.forEach((name, at) => void Object.assign(fs, { [name]: originals[at] }));
    syncBuiltinESMExports();
  }
}

const READERS = {
  "the API": (dir: string) => {
    const build = openBuild(dir);
    return () => build.resolve({ ids: ["first", "last"], query: "soup" }).text;
  },
  "the MCP server": (dir: string) => {
    const live = new LiveBuild(dir);
    return () =>
      live.answer(({ build, warnings }) => JSON.stringify([show(build, ["first", "last"], "full"), warnings]));
  },
};

async function edition(word: string) {
  const body = `# Soup\n\nStir the ${word} soup until it is quite smooth.\n`;
  const skills = ["first", word, "last"].map((name) => [`skills/${name}/SKILL.md`, skill(name, { body })]);
  const { artifacts } = await compile({ name: "@k", layout: "packed", files: Object.fromEntries(skills) });
  const writeTo = (dir = tempRepo({}, "dist")): string => writeBuild(dir, artifacts) && dir;
  return { writeTo, dist: writeTo() };
}

let [leek, onion, pea] = [];
beforeAll(async () => {
  [leek, onion, pea] = [await edition("leek"), await edition("onion"), await edition("pea")];
});

test.each(Object.entries(READERS))("%s gets the old build, then the new, at each step of a rebuild", (_, open) => {
  const dir = copyOf(leek);
  const [before, after] = [leek, onion].map(({ dist }) => open(dist)());
  const running = open(dir);
  const answers = [];
  const step = () => answers.push(running(), open(dir)());
  stepping(WRITES, step, () => onion.writeTo(dir));
  const turn = answers.indexOf(after);
  expect(turn).toBeGreaterThan(2);
  expect(answers.length - turn).toBeGreaterThan(8);
  expect(answers).toEqual(answers.map((_, at) => (at < turn ? before : after)));
});

/** A folder whose rebuild was killed just after the checksums landed, so that the new files are still in staging. */
function committed(): { dist: string } {
  const [dir, dist] = [copyOf(leek), tempRepo({}, "dist")];
  const sums = (folder: string) => fs.readFileSync(join(folder, "SHA256SUMS"), "utf8");
  const step = () => {
    if (existsSync(join(dist, JOURNAL)) || sums(dir) !== sums(onion.dist)) return;
    cpSync(dir, dist, { recursive: true, filter: (path) => !path.includes(".skillpress-lock") });
  };
  stepping(WRITES, step, () => onion.writeTo(dir));
  expect(existsSync(join(dist, JOURNAL))).toBe(true);
  return { dist };
}

test.each(Object.entries(READERS))(
  "%s gets one whole build, whichever of its reads a rebuild comes before",
  (_, open) => {
    const killed = committed();
    for (const [from, to] of [
      [leek, onion],
      [killed, onion],
      [killed, pea],
    ]) {
      const answers = new Set<string>();
      for (let at = 1, reads = 1; at <= reads; at++) {
        const dir = copyOf(from);
        reads = 0;
        answers.add(
          stepping(
            READS,
            () => void (++reads === at && to.writeTo(dir)),
            () => open(dir)(),
          ),
        );
      }
      expect(answers).toEqual(new Set([from, to].map(({ dist }) => open(dist)())));
    }
  },
);

test.runIf(process.platform === "linux")("no file stays open between calls", () => {
  const isOpen = (fd: string) =>
    existsSync(`/proc/self/fd/${fd}`) && fs.readlinkSync(`/proc/self/fd/${fd}`).startsWith(leek.dist);
  for (const open of Object.values(READERS)) open(leek.dist)();
  expect(fs.readdirSync("/proc/self/fd").filter(isOpen)).toEqual([]);
});

test("a command that a rebuild interrupts prints the new build's answer, once", () => {
  const [old, next] = ["leek", "onion"].map((word) => cleanBuild(word, "packed"));
  for (const [name, path] of Object.entries({ search: "/atoms/", resolve: "/sources/skills/s11/" })) {
    const dist = copyOf(old);
    const run = ["build", next.root, "--out", dist];
    const env = atCall({ functions: ["openSync", "readFileSync"], path, count: 1, run });
    expect(skillpress(readers(dist)[name], { env })).toEqual(skillpress(readers(next.dist)[name]));
  }
});

test("while other processes build, there is no refusal and no mixture", async () => {
  const editions = ["leek", "onion", "pea"].map((word) => cleanBuild(word, "packed"));
  const dist = copyOf(editions[0]);
  const [api, live] = [openBuild(dist), new LiveBuild(dist)];
  const answers = new Set<string>();
  let isBuilding = true;
  const builds = Promise.all(editions.map(({ root }) => start(["build", root, "--out", dist])));
  void builds.then(() => {
    isBuilding = false;
  });
  while (isBuilding) {
    const served = live.answer(({ build, warnings }) => ({ results: show(build, SHARED_IDS, "full"), warnings }));
    expect(served.warnings).toEqual([]);
    for (const { results } of [api.show(SHARED_IDS), openBuild(dist).show(SHARED_IDS), served]) {
      answers.add(results.map(({ text }) => /Stir the (\w+)/.exec(text)[1]).join());
    }
    await new Promise(setImmediate);
  }
  expect(await builds).toEqual([0, 0, 0]);
  for (const answer of answers) expect(answer).toMatch(/^(\w+),\1$/);
});
