import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openBuild, SkillpressError } from "../lib/runtime.js";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";

test("it answers as the commands do, and follows a rebuild", () => {
  const cwd = tempRepo({ "skills/bake/SKILL.md": skill("bake", { frontmatter: "triggers:\n  always: true" }) });
  skillpress(["build", "--name", "@k"], { cwd });
  const skills = openBuild(join(cwd, "dist"));
  const printed = (...args) => skillpressJson(args, { cwd }).json;
  expect(skills.resolve({ query: "bake" })).toEqual(printed("resolve", "--query", "bake", "--print"));
  expect(skills.search("bake")).toEqual(printed("search", "bake"));
  expect(skills.show("bake")).toEqual(printed("show", "bake"));
  expect(skills.activate({ workspace: cwd }).load).toMatchObject([{ id: "@k/bake" }]);
  expect(skills.evaluate([{ query: "bake", relevant: ["bake"] }]).metrics.hit_at_1).toBe(1);
  expect(() => skills.show("brew")).toThrow(SkillpressError);

  writeFiles(cwd, { "skills/brew/SKILL.md": skill("brew") });
  skillpress(["build", "--name", "@k"], { cwd });
  expect(skills.resolve({ query: "brew" }).text).toContain("Do the brew work.");
  expect(skills.manifest.atoms).toHaveLength(2);
});

test("it loads no Markdown parser", () => {
  const chunks = new Set(["runtime.js"]);
  for (const name of chunks) {
    const code = readFileSync(join(PROJECT_ROOT, "lib", name), "utf8");
    expect(code, name).not.toMatch(/packages\/compiler\/|micromark|satteri/);
    for (const [, chunk] of code.matchAll(/(?:from|import) ?\(?"\.\/(.+?\.js)"/g)) chunks.add(chunk);
  }
  expect(chunks.size).toBeGreaterThan(1);
});
