import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { LAYOUTS, type Layout } from "@skillpress/model/layout";
import { describe, expect, test } from "vitest";
import { committedRepo, git } from "./support/git.ts";
import { config } from "./support/installed.ts";
import { type Files, readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const REPO = {
  ...config("@kitchen"),
  "skills/soup/SKILL.md": skill("soup"),
  "skills/bread/SKILL.md": skill("bread"),
};

/** As git checks a committed build out on Windows. */
function cloneOf(layout: Layout, more: Files = {}): string {
  const origin = committedRepo({ ...REPO, ...more });
  skillpress(["build", "--layout", layout], { cwd: origin });
  git(origin, "add", ".");
  git(origin, "commit", "-m", "Build");
  const clone = tempRepo();
  git(clone, "clone", "-c", "core.autocrlf=true", origin, ".");
  return clone;
}

describe.each(LAYOUTS)("a clone of a %s build", (layout) => {
  const other = layout === "prime" ? "packed" : "prime";

  test("loses its stale artifacts, but for one that was edited", () => {
    const cwd = cloneOf(layout, { "skills/bread/notes.txt": "Flour.\n" });
    const edited = { "sources/skills/bread/notes.txt": "Mine.\r\n" };
    writeFiles(join(cwd, "dist"), edited);
    rmSync(join(cwd, "skills/bread"), { recursive: true });
    const clean = tempRepo();
    skillpress(["build", "--layout", other, "--out", clean], { cwd });
    expect(skillpress(["build", "--layout", other], { cwd }).status).toBe(0);
    expect(readTree(join(cwd, "dist"))).toEqual({ ...readTree(clean), ...edited });
    expect(skillpress(["build", "--layout", layout], { cwd }).status).toBe(0);
  });

  test("is refused for its line ends, with a fix that works", () => {
    const cwd = cloneOf(layout);
    for (const args of [["verify"], ["pack"], ["convert", "--layout", other]]) {
      const { status, stdout, stderr } = skillpress(args, { cwd });
      expect(status).toBe(1);
      expect(stdout + stderr).toMatch(/line ends.*`dist\/\*\* -text`/);
      expect(stdout + stderr).not.toContain("fresh copy");
    }
    writeFiles(cwd, { "dist/pack.yaml": "Mine.\r\n" });
    const { problems } = skillpressJson(["verify"], { cwd }).json.results[0];
    expect(problems).toContainEqual({ path: "pack.yaml", state: "changed" });
    expect(problems).toContainEqual({ path: "_index.xml", state: "changed", cause: "line-ends" });
    expect(skillpress(["verify"], { cwd: cloneOf(layout, { ".gitattributes": "dist/** -text\n" }) }).status).toBe(0);
  });

  test("names the pattern that may have kept a file out of it", () => {
    const cwd = cloneOf(layout, { ".gitattributes": "dist/** -text\n", ".gitignore": "*.bin\n" });
    expect(existsSync(join(cwd, "dist/manifest.json"))).toBe(true);
    for (const args of [["verify"], ["pack"], ["search", "soup"]]) {
      const { stdout, stderr } = skillpress(args, { cwd });
      expect(stdout + stderr).toContain("does not ignore `*.bin`");
    }
  });
});
