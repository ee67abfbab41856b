import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { multiply } from "../scripts/bench/generate/multiply.js";
import { denseContracts, largeFile, longTable, requiresChain } from "../scripts/bench/generate/shapes.js";
import { TimedBuilds } from "../scripts/bench/timed-builds.js";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT } from "./support/run.ts";

const PROSE = "Review every change before release, then publish signed packages from clean machines.";
const WORDS = PROSE.toLowerCase().match(/\w+/g);
const SKILLS = {
  "skills/deploy/SKILL.md": skill("deploy", { body: `# Deploy\n\n${PROSE}\n\nSee [steps](notes/steps.md#release).\n` }),
  "skills/deploy/notes/steps.md": "# Steps\n\n## Release\n\nRecord what shipped.\n",
};
const PLUGIN = { ...SKILLS, ".claude-plugin/plugin.json": '{"name": "ship"}' };

function built(files) {
  const builds = new TimedBuilds(tempRepo(Object.fromEntries(files)), tempRepo());
  builds.cold();
  return builds;
}

describe("the benchmark's generators", () => {
  it.each([
    ["plugin", PLUGIN],
    ["plain repo", SKILLS],
  ])("multiply a %s, with working links and distinct ids", (_, files) => {
    const { summary } = built(multiply(Object.entries(files), 3));
    expect(summary).toMatchObject({ atoms: 6, edges: 3, errors: 0, warnings: 0 });
  });

  it("word each copy differently, and alike for one seed", () => {
    const copies = (seed) => [...multiply(Object.entries(PLUGIN), 10, seed)];
    const lines = copies(1)
      .filter(([path]) => path.endsWith("SKILL.md"))
      .map(([, text]) => text.split("\n").at(-4));
    expect(new Set([PROSE, ...lines]).size).toBe(11);
    expect(copies(1)).toEqual(copies(1));
    expect(copies(2)).not.toEqual(copies(1));
  });

  it("make a chain and sound contracts", () => {
    expect(built(requiresChain(20, WORDS)).summary).toMatchObject({ atoms: 20, edges: 19, warnings: 0 });
    const { summary, manifest } = built(denseContracts(20, WORDS));
    expect(summary).toMatchObject({ atoms: 20, warnings: 0 });
    expect(manifest.atoms.filter(({ contract }) => contract)).toHaveLength(17);
  });

  it("make a file and a table of the size asked for", () => {
    expect(largeFile(20_000, WORDS)[0][1].length).toBeGreaterThanOrEqual(20_000);
    expect(longTable(50, WORDS)[0][1].match(/^\| \d+ \|/gm)).toHaveLength(50);
  });
});

describe("the benchmark", () => {
  it("refuses to time a rebuild that is not the one it names", () => {
    const builds = built(Object.entries(SKILLS));
    rmSync(join(builds.root, "skills/deploy/notes/steps.md"));
    writeFiles(builds.root, { "skills/other/SKILL.md": skill("other") });
    expect(() => builds.unchanged()).toThrow("wrote files");
  });

  it("prints each figure beside its target", () => {
    const args = [join(PROJECT_ROOT, "scripts/bench/index.js"), "build", tempRepo(PLUGIN), "--runs", "1"];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    const rows = [...stdout.matchAll(/([\d.]+) +([\d.]+) +(?:met|missed)$/gm)];
    expect(rows.map(([, , limit]) => limit)).toEqual(["0.33", "0.22", "60", "2", "0.3", "0.25", "0.12", "0.08"]);
  });
});
