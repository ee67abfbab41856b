import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { builtCorpus, corpusPath, describeCorpora } from "./support/corpora.ts";
import { atCall, copyOf } from "./support/interrupted.ts";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";
import { hashTree } from "./support/tree.ts";
import { variedRepo } from "./support/varied-repo.ts";

const DIRECTIONS = [
  ["prime", "packed"],
  ["packed", "prime"],
];

function succeed(...args: string[]) {
  const { status, json } = skillpressJson(args);
  expect(status, JSON.stringify(json)).toBe(0);
  return json;
}

const newFolder = () => join(tempRepo(), "dist");

function built(root: string, layout: string, ...flags: string[]): string {
  return succeed("build", root, "--layout", layout, "--out", newFolder(), "--no-cache", ...flags).out;
}

function converted(dist: string, layout: string, ...flags: string[]): string {
  return succeed("convert", dist, "--layout", layout, "--out", newFolder(), ...flags).out;
}

/** A repo whose plugin adds a file at each of these paths. */
function withPlugin(files, paths: string[]): string {
  const emit = `(build) => ${JSON.stringify(paths)}.map((path) => [path, build.read("@k/s0/chunks/core.md")])`;
  return tempRepo({
    ...files,
    "skillpress.yaml": `${files["skillpress.yaml"] ?? 'name: "@k"\n'}plugins: [./extra.mjs]\n`,
    "extra.mjs": `export default { name: "extra", emit: ${emit} };\n`,
  });
}

describe("it gives the bytes of a build in that layout", () => {
  test.each([
    [1, 3, "8000"],
    [2, 45, "600"],
    [3, 10, "none"],
  ])("repo %i, of %i skills, with a report, a plugin's files and a budget of %s", (seed, skills, budget) => {
    const extras = ["owners.txt", "index/mine.xml", "atoms/mine.bin", "search/mine.bin", "offline/harvest/mine.yaml"];
    const root = withPlugin(variedRepo(seed, skills), extras);
    chmodSync(join(root, "skills/s0/run.sh"), 0o755);
    const flags = ["--plugins", "--report", "--index-budget", budget];
    const [prime, packed] = ["prime", "packed"].map((layout) => built(root, layout, ...flags));
    expect(Object.keys(hashTree(packed))).toEqual(expect.arrayContaining(["owners.txt", "report.html"]));
    expect(hashTree(converted(prime, "packed", "--index-budget", budget))).toEqual(hashTree(packed));
    // A packed build knows its budget.
    expect(hashTree(converted(packed, "prime"))).toEqual(hashTree(prime));
  });

  test("with nothing in it", () => {
    const root = tempRepo({ "skillpress.yaml": 'name: "@k"\nversion: "next"\n' });
    for (const [from, to] of DIRECTIONS) {
      expect(hashTree(converted(built(root, from), to))).toEqual(hashTree(built(root, to)));
    }
  });

  test.each(["prime", "packed"])("a %s build stays as it is, unless it is given another budget", (layout) => {
    const root = tempRepo(variedRepo(4, 8));
    const dist = built(root, layout, "--index-budget", "500", "--report");
    expect(succeed("convert", dist, "--layout", layout)).toMatchObject({ index_budget: null, files: { written: 0 } });
    succeed("convert", dist, "--layout", layout, "--index-budget", "900");
    expect(hashTree(dist)).toEqual(hashTree(built(root, layout, "--index-budget", "900", "--report")));
  });

  describeCorpora("real repos", () => {
    test.each(["kalaverin-skills", "prime-web-style", "skills-zh"])("%s", (name) => {
      const [prime, packed] = [builtCorpus(name), built(corpusPath(name), "packed")];
      const checksums = (dist: string) => readFileSync(join(dist, "SHA256SUMS"), "utf8");
      expect(checksums(converted(prime, "packed"))).toBe(checksums(packed));
      expect(checksums(converted(packed, "prime"))).toBe(checksums(prime));
    });
  });
});

test("a build of version 0.1.0 converts, and answers as before", () => {
  const old = newFolder();
  cpSync(join(PROJECT_ROOT, "test/fixtures/stored/0.1.0/dist"), old, { recursive: true });
  const answers = (dir: string) =>
    [["show", "bake", "yeast", "--level", "core"], ["search", "oven"], ["subjects"]].map(
      (command) => skillpress([...command, "--dir", dir]).stdout,
    );
  const packed = converted(old, "packed");
  expect(answers(old).join()).toContain("fungus");
  for (const dist of [packed, converted(packed, "prime")]) {
    expect(succeed("verify", dist, "--strict").ok).toBe(true);
    expect(succeed("diff", old, dist).bump).toBe("none");
    expect(answers(dist)).toEqual(answers(old));
  }
});

describe.each(DIRECTIONS)("from %s to %s in one folder", (from, to) => {
  const root = tempRepo(variedRepo(5, 2));

  test.each([
    ["convert", (dist: string) => ["convert", dist]],
    ["build", (dist: string) => ["build", root, "--out", dist]],
  ])("%s leaves nothing over, and keeps the user's files", (_, command) => {
    const [dist, clean] = [succeed("build", root, "--layout", from, "--out", newFolder()).out, built(root, to)];
    for (const folder of [dist, clean]) writeFiles(folder, { CNAME: "example.com\n" });
    succeed(...command(dist), "--layout", to);
    expect(hashTree(dist)).toEqual(hashTree(clean));
  });

  test("a damaged build is refused, and left as it is", () => {
    const dist = built(root, from);
    writeFileSync(join(dist, "sources/atoms/base.md"), "spoilt");
    const before = hashTree(dist);
    const { status, json } = skillpressJson(["convert", dist, "--layout", to]);
    expect([status, json.error.code]).toEqual([1, "damaged-build"]);
    expect(json.error.message).toContain("sources/atoms/base.md");
    expect(hashTree(dist)).toEqual(before);
  });

  test("a file of the user's or a plugin's that is in the way stops it", () => {
    const path = to === "packed" ? "atoms/0.bin" : "search/index.bin";
    const users = built(root, from);
    writeFiles(users, { [path]: "mine" });
    const plugins = built(withPlugin({ "skills/s0/SKILL.md": skill("s0") }, [path]), from, "--plugins");
    for (const dist of [users, plugins]) {
      const before = hashTree(dist);
      expect(skillpressJson(["convert", dist, "--layout", to]).json.error).toMatchObject({ code: "output-clash" });
      expect(hashTree(dist)).toEqual(before);
    }
  });

  test("killed at any step, it finishes when it is run again, with no repo", () => {
    const [dist, clean] = [built(root, from), hashTree(built(root, to))];
    const functions = ["renameSync", "rmSync", "unlinkSync", "rmdirSync", "mkdirSync"];
    let kills = 0;
    for (let count = 1; ; count = count < 10 ? count + 1 : 2 * count) {
      const copy = copyOf({ dist });
      const command = ["convert", copy, "--layout", to];
      const env = atCall({ functions, path: "/dist/", count });
      if (skillpress(command, { env }).status === 0) break;
      kills++;
      succeed(...command);
      expect(hashTree(copy), `after call ${count}`).toEqual(clean);
    }
    expect(kills).toBeGreaterThan(5);
  });
});

test("it refuses a folder with no build, an output inside the build, and a missing layout", () => {
  const dist = built(tempRepo({ "skills/s0/SKILL.md": skill("s0") }), "prime");
  const refusal = (...args: string[]) => {
    const { status, json } = skillpressJson(["convert", ...args]);
    return [status, json.error.code];
  };
  expect(refusal(dist, "--layout", "packed", "--out", join(dist, "sources"))).toEqual([2, "output-holds-sources"]);
  expect(refusal(dist, "--layout", "packed", "--out", join(dist, ".."))).toEqual([2, "output-holds-sources"]);
  expect(refusal(dist)).toEqual([2, "usage"]);
  rmSync(join(dist, "SHA256SUMS"));
  expect(refusal(dist, "--layout", "packed")).toEqual([2, "no-build"]);
});
