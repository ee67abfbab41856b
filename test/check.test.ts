import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { check } from "@skillpress/rules/check";
import { findRoot } from "@skillpress/rules/engine/find-root";
import { expect, test } from "vitest";
import { readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const MISNAMED = { "skills/a/SKILL.md": skill("other"), "skills/b/SKILL.md": skill("b"), ".git/HEAD": "" };
const places = ({ diagnostics }) => diagnostics.map(({ file, rule, severity }) => `${file} ${rule} ${severity}`);

test("an error fails, a summary closes the output, and nothing is written", () => {
  const cwd = tempRepo(MISNAMED);
  const { status, stdout } = skillpress(["check"], { cwd });
  expect(stdout).toContain("error[skill/name-mismatch]");
  expect(stdout).toContain("✗ Check failed with 1 error (2 files, for spec).");
  expect([status, readTree(cwd)]).toEqual([1, MISNAMED]);
  expect(skillpress(["check", "skills/b/SKILL.md"], { cwd }).status).toBe(0);
});

test.each([
  ["--target", "codx", "codex"],
  ["--explain", "name-mismatch", "skill/name-mismatch"],
])("%s %s is wrong usage, with a suggestion", (flag, value, meant) => {
  const { status, json } = skillpressJson(["check", flag, value], { cwd: tempRepo() });
  expect([status, json.error.hint]).toEqual([2, `Did you mean "${meant}"?`]);
});

test("SARIF and GitHub paths start at the working folder", () => {
  const cwd = dirname(tempRepo(MISNAMED));
  const print = (format) => skillpress(["check", "repo", "--format", format], { cwd }).stdout;
  expect(print("github")).toContain("file=repo/skills/a/SKILL.md");
  const [{ locations }] = JSON.parse(print("sarif")).runs[0].results;
  expect(locations[0].physicalLocation.artifactLocation.uri).toBe("repo/skills/a/SKILL.md");
});

test("build --strict runs every rule before it writes", () => {
  const cwd = tempRepo({ "skills/a/SKILL.md": skill("a", { body: "<!-- skillpress-disable -->\nText.\n" }) });
  const { status, json } = skillpressJson(["build", "--strict"], { cwd });
  expect(places(json)).toContain("skills/a/SKILL.md input/invalid-suppression warning");
  expect([status, existsSync(join(cwd, "dist"))]).toEqual([1, false]);
});

test("files and parts of a repo find its root; other folders are roots of their own", () => {
  const root = tempRepo({ ...MISNAMED, "fixture/skills/c/SKILL.md": skill("c") });
  const from = (...paths) => findRoot(paths.map((path) => join(root, path)));
  expect(from("skills/a/SKILL.md", "skills/b")).toEqual({ root, paths: ["skills/a/SKILL.md", "skills/b"] });
  expect(from("skills/a")).toEqual({ root, paths: ["skills/a"] });
  expect(from("fixture")).toEqual({ root: join(root, "fixture"), paths: [""] });
});

test("a skill's folder is read with its siblings, even outside git", () => {
  const root = tempRepo({ "skills/a/SKILL.md": skill("a") });
  rmSync(join(root, ".git"), { recursive: true, force: true });
  expect(findRoot([join(root, "skills/a")])).toEqual({ root, paths: ["skills/a"] });
});

test("a lone skill is checked against its folder's name", async () => {
  const folder = tempRepo({ "SKILL.md": skill("other") }, "deploy");
  expect(places(await check(findRoot([join(folder, "SKILL.md")])))).toEqual(["SKILL.md skill/name-mismatch error"]);
});

test("a baseline survives moved lines, but excuses each finding once", async () => {
  const withBody = (body) => ({ "skills/a/SKILL.md": skill("a", { body }) });
  const root = tempRepo({ ...MISNAMED, ...withBody("[x](gone.md)\n") });
  const run = (options) => check({ root, strict: true, ...options });
  expect((await run({ updateBaseline: true })).summary.baselined).toBe(1);
  await run({ updateBaseline: true, paths: ["skills/b"] });
  writeFiles(root, withBody("Moved.\n\n[x](gone.md)\n"));
  expect((await run()).ok).toBe(true);
  writeFiles(root, withBody("[x](gone.md)\n\n[x](gone.md)\n"));
  expect((await run()).diagnostics).toHaveLength(1);
  writeFiles(root, withBody("Mended.\n"));
  expect((await run()).summary.baseline_stale).toBe(1);
});

test.each([
  [{ "skillpress-baseline.json": '{"format": 2}' }, "newer-format"],
  [{ "skillpress.yaml": "check: {baseline: skills/b/SKILL.md}" }, "invalid-baseline"],
  [{ "skillpress.yaml": "check: {baseline: ../out.json}" }, "invalid-baseline"],
])("the baseline of %j is refused, not overwritten", async (files, code) => {
  const root = tempRepo({ ...MISNAMED, ...files });
  await expect(check({ root, updateBaseline: true })).rejects.toMatchObject({ code });
});

test.skipIf(process.platform === "win32")("a fix goes through a symlink, and keeps the mode", async () => {
  const typed = "---\nname: a\ndescription: Use when: asked\n---\nText.\n";
  const root = tempRepo({ "store/a.txt": typed, "skills/a/.keep": "" });
  const [real, link] = [join(root, "store/a.txt"), join(root, "skills/a/SKILL.md")];
  symlinkSync(real, link);
  chmodSync(real, 0o664);
  expect([...(await check({ root, fix: true })).fixed.keys()]).toEqual(["skills/a/SKILL.md"]);
  expect(readFileSync(real, "utf8")).toBe(typed.replace("Use when: asked", '"Use when: asked"'));
  expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o664]);
  expect((await check({ root, fix: true })).fixed.size).toBe(0);
});
