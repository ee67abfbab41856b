import { chownSync, linkSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtRepo } from "./support/release.ts";
import { readTree, skill, tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const PATH = "skills/bake/SKILL.md";
const FIXABLE = { [PATH]: "---\nname: bake\ndescription: Use when: baking\n---\n\nBake.\n" };
const FIXED = '"Use when: baking"';

test.each([
  ["a folder with no Markdown", 1, "no-sources"],
  ["inside the build", 2, "root-is-a-build"],
])("a build from %s leaves a good one as it is", (_, status, code) => {
  const dist = join(builtRepo({ [PATH]: skill("bake") }), "dist");
  const before = readTree(dist);
  const result =
    code === "no-sources"
      ? skillpressJson(["build", "--out", dist], { cwd: tempRepo({ "notes.txt": "" }) })
      : skillpressJson(["build"], { cwd: dist });
  expect(readTree(dist)).toEqual(before);
  expect(result).toMatchObject({ status, json: { error: { code } } });
});

test("a fixed file keeps its hard links", () => {
  const cwd = tempRepo(FIXABLE);
  linkSync(join(cwd, PATH), join(cwd, "twin.txt"));
  skillpress(["check", "--fix"], { cwd });
  expect(readFileSync(join(cwd, "twin.txt"), "utf8")).toContain(FIXED);
});

test.runIf(process.getuid?.() === 0)("a file that root fixes keeps its owner", () => {
  const cwd = tempRepo(FIXABLE);
  chownSync(join(cwd, PATH), 1234, 2345);
  skillpress(["check", "--fix"], { cwd });
  expect(readFileSync(join(cwd, PATH), "utf8")).toContain(FIXED);
  expect(statSync(join(cwd, PATH))).toMatchObject({ uid: 1234, gid: 2345 });
});
