import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpressJson } from "./support/run.ts";

const repo = () => tempRepo({ "skills/a/SKILL.md": skill("a"), "skills/b/SKILL.md": skill("b") });
const build = (cwd, ...args) => skillpressJson(["build", "--name", "@k", ...args], { cwd });

describe("a build", () => {
  it("leaves the old dist intact when it fails", () => {
    const root = repo();
    expect(build(root).status).toBe(0);
    const before = readTree(join(root, "dist"));
    writeFiles(root, { "skills/a/SKILL.md": "---\nname: [a\n---\n", "skills/c/SKILL.md": skill("c") });
    expect(build(root).status).toBe(1);
    expect(readTree(join(root, "dist"))).toEqual(before);
  });

  it("removes its own stale files and keeps foreign ones", () => {
    const root = repo();
    writeFiles(root, { "dist/app.js": "app" });
    expect(build(root).status).toBe(0);
    writeFiles(root, { "dist/@k/b/notes.txt": "notes" });
    rmSync(join(root, "skills/b"), { recursive: true });
    expect(build(root).status).toBe(0);
    expect(readTree(join(root, "dist"))).toMatchObject({ "app.js": "app", "@k/b/notes.txt": "notes" });
    expect(existsSync(join(root, "dist/@k/b/atom.yaml"))).toBe(false);
  });

  it("does not replace a foreign file on one of its paths", () => {
    const root = repo();
    writeFiles(root, { "dist/manifest.json": "mine" });
    expect(build(root).status).not.toBe(0);
    expect(readTree(join(root, "dist"))).toEqual({ "manifest.json": "mine" });
  });
});

describe("an --out that would swallow the sources", () => {
  function expectRefusal(root, out) {
    const before = readTree(join(root, "skills"));
    const { status, json } = build(root, "--out", out);
    expect([status, json.error?.code]).toEqual([2, "output-holds-sources"]);
    expect(readTree(join(root, "skills"))).toEqual(before);
  }

  it.each([".", "..", "skills", "skills/a"])("is refused: %s", (out) => expectRefusal(repo(), out));

  it.skipIf(process.platform === "win32").each([".", "skills"])("is refused through a symlink to %s", (target) => {
    const root = repo();
    const link = join(tempRepo(), "out");
    symlinkSync(join(root, target), link);
    expectRefusal(root, link);
  });
});
