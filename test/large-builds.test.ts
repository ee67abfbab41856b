import { appendFileSync, existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "@skillpress/compiler/build";
import { beforeAll, describe, expect, test } from "vitest";
import { config } from "./support/installed.ts";
import { atCall, JOURNAL } from "./support/interrupted.ts";
import { copyOfLib } from "./support/lib-copy.ts";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { BINARY, run, skillpress, skillpressJson } from "./support/run.ts";
import { hashTree } from "./support/tree.ts";
import { startWatch } from "./support/watch.ts";

const range = (count) => Array.from({ length: count }, (_, index) => index);
const dish = (number) => `skills/dish-${number}/SKILL.md`;
const steps = (number) =>
  range(10).map((step) => `## Step ${step}\n\n${`Stir pot${number} and pan${step} with care. `.repeat(12)}\n`);

/** Enough files for every job of the second thread: inspecting, creating and the search index. */
const REPO = {
  ...config("@kitchen", "budgets: { section: 100 }"),
  ...Object.fromEntries(range(115).map((n) => [dish(n), skill(`dish-${n}`, { body: steps(n).join("\n") })])),
};
const FULL = "@kitchen/dish-7/chunks/full.md";
const FAILS_AT_TASK = 'require("node:worker_threads").parentPort.on("message", () => { throw new Error("no"); });';
const newFolder = () => join(tempRepo(), "dist");

/** Run from source, a build has one thread and no cache. */
async function plainBuild(root) {
  return hashTree((await build({ root, out: newFolder() })).out);
}

let root: string;
let plain: ReturnType<typeof hashTree>;
beforeAll(async () => {
  root = tempRepo(REPO);
  plain = await plainBuild(root);
});

test("threads and caches change no byte, in a first build or in rebuilds", async () => {
  const [edited, out] = [tempRepo(REPO), newFolder()];
  const rebuild = () => skillpressJson(["build", edited, "--out", out, "--workers", "1"]).json.files;
  expect(rebuild().written).toBeGreaterThan(5000);
  expect(hashTree(out)).toEqual(plain);

  appendFileSync(join(edited, dish(1)), "\nAdd salt.\n");
  rebuild();
  // These change atoms of files that are not edited: their edges, and their quality.
  writeFiles(edited, { [dish(2)]: `${REPO[dish(2)]}\nSee [it](../dish-3/SKILL.md) and [that](../new/SKILL.md).\n` });
  rebuild();
  writeFiles(edited, { "skills/new/SKILL.md": skill("new") });
  rmSync(join(edited, dish(3)));
  rmSync(join(out, "@kitchen/dish-9/atom.yaml"));
  expect(rebuild().written).toBeLessThan(200);
  expect(hashTree(out)).toEqual(await plainBuild(edited));
});

test("a watch session follows edits, and mends an artifact that was spoilt between two", async () => {
  const [edited, out] = [tempRepo(REPO), newFolder()];
  const { until, stop } = startWatch(edited, ["--out", out, "--json"]);
  await until();
  const save = (number, text) => {
    appendFileSync(join(edited, dish(number)), text);
    return until(({ changed }) => changed.includes(dish(number)));
  };
  await save(1, "\nAdd salt.\n");
  await save(2, `\n## Serve\n\n${"Serve it hot. ".repeat(40)}\n`);
  writeFileSync(join(out, FULL), "spoilt");
  await save(3, "\nAdd mace.\n");
  if (readFileSync(join(out, FULL), "utf8") === "spoilt") await until();
  await stop();
  expect(hashTree(out)).toEqual(await plainBuild(edited));
});

test.each([
  ["at once", 'throw new Error("no");'],
  ["at their first task", FAILS_AT_TASK],
])("threads that fail %s leave their work to the main one", (_, code) => {
  const [lib, out] = [copyOfLib(), newFolder()];
  for (const name of ["worker.cjs", "helper-worker.cjs"]) writeFileSync(join(lib, name), code);
  expect(run(process.execPath, [join(lib, "cli.js"), "build", root, "--out", out, "--workers", "1"]).status).toBe(0);
  expect(hashTree(out)).toEqual(plain);
});

test("shards are the same whether the second thread finishes them or fails", async () => {
  const more = range(85).map((n) => [dish(200 + n), skill(`dish-${200 + n}`, { body: steps(n).join("\n") })]);
  const larger = tempRepo({ ...REPO, ...Object.fromEntries(more) });
  const { out: alone, summary } = await build({ root: larger, out: newFolder(), layout: "packed" });
  expect(summary.atoms).toBeGreaterThan(2000);
  const lib = copyOfLib();
  writeFileSync(join(lib, "helper-worker.cjs"), FAILS_AT_TASK);
  for (const binary of [BINARY, join(lib, "cli.js")]) {
    const out = newFolder();
    expect(run(process.execPath, [binary, "build", larger, "--out", out, "--layout", "packed"]).status).toBe(0);
    expect(hashTree(out)).toEqual(hashTree(alone));
  }
});

test("a sub-index that has another name elsewhere is replaced, not written over", () => {
  const [edited, out] = [tempRepo(REPO), newFolder()];
  skillpress(["build", edited, "--out", out]);
  const [index, kept] = [join(out, "index/dish-7.xml"), join(out, "../kept.xml")];
  linkSync(index, kept);
  const before = readFileSync(kept, "utf8");
  appendFileSync(join(edited, dish(1)), "\nAdd salt.\n");
  skillpress(["build", edited, "--out", out]);
  expect(readFileSync(kept, "utf8")).toBe(before);
  expect(readFileSync(index, "utf8")).toHaveLength(before.length);
  expect(readFileSync(index, "utf8")).not.toBe(before);
});

describe.runIf(availableParallelism() > 1)("a first build that writes while it indexes", () => {
  test("leaves no folder if a pass then fails", async () => {
    const bundled = await import(pathToFileURL(join(BINARY, "../index.js")).href);
    const [out, passes] = [newFolder(), [{ name: "faulty", emit: () => [["../outside", ""]] }]];
    expect((await bundled.build({ root, out, passes, cache: false })).ok).toBe(false);
    expect(existsSync(out)).toBe(false);
  });

  test("leaves no folder if the index then cannot be made", () => {
    const out = newFolder();
    const { json } = skillpressJson(["build", root, "--out", out, "--index-budget", "90"]);
    expect(json.error.code).toBe("index-budget-too-small");
    expect(existsSync(out)).toBe(false);
  });

  test("is refused by readers if it is killed, and the next build finishes it", () => {
    const out = newFolder();
    const env = atCall({ functions: ["openSync"], path: "/dist/", count: 200 });
    expect(skillpress(["build", root, "--out", out], { env }).status).not.toBe(0);
    expect(existsSync(join(out, JOURNAL))).toBe(true);
    expect(skillpressJson(["verify", out]).json.error.code).toBe("unfinished-build");
    expect(skillpress(["build", root, "--out", out]).status).toBe(0);
    expect(hashTree(out)).toEqual(plain);
  });

  test.skipIf(process.platform === "win32")("leaves nothing if a file cannot be written", () => {
    const out = newFolder();
    const command = [process.execPath, BINARY, "build", root, "--out", out, "--json"];
    const { stdout } = run("sh", ["-c", 'ulimit -f 1024 && exec "$@"', "sh", ...command]);
    expect(JSON.parse(stdout).error.code).toBe("output-unwritable");
    expect(existsSync(out)).toBe(false);
  });
});
