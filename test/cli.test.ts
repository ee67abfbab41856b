import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { skill, tempRepo } from "./support/repo.ts";
import { BINARY, PROJECT_ROOT, run, skillpress, skillpressJson } from "./support/run.ts";

const ESCAPE = "\x1b";
const GOOD = { "package.json": '{"name": "kit", "version": "1.0.0"}', "skills/deploy/SKILL.md": skill("deploy") };
const BROKEN = { ...GOOD, "skills/bad/SKILL.md": skill("bad", { frontmatter: 'requires: ["@kit/deplyo"]' }) };
const withBrokenLinks = (count) => ({
  ...GOOD,
  "skills/links/SKILL.md": skill("links", {
    body: Array.from({ length: count }, (_, n) => `See [this](references/gone-${n}.md).\n\n`).join(""),
  }),
});

describe("conventions", () => {
  test("--version is the package's", () => {
    const { version } = JSON.parse(readFileSync(join(PROJECT_ROOT, "package.json"), "utf8"));
    expect(skillpress(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  });

  test("every command's help has an example, and the manual has every option", () => {
    const manual = readFileSync(join(PROJECT_ROOT, "docs/cli.md"), "utf8");
    const listing = skillpress(["--help"]).stdout.split("Build and check:")[1];
    const names = listing.match(/(?<=^ {2})[a-z-]+/gm).filter((name) => name !== "help");
    expect(names).toEqual(expect.arrayContaining(["build", "show"]));
    for (const name of names) {
      const { status, stdout } = skillpress([name, "--help"]);
      expect(status).toBe(0);
      expect(stdout).toContain(`$ skillpress ${name}`);
      for (const option of stdout.match(/(?<=^ {2})--[a-z-]+/gm)) expect(manual).toContain(`\`${option}`);
    }
  });

  test("the manual's table has every command, in the order of --help", () => {
    const manual = readFileSync(join(PROJECT_ROOT, "docs/cli.md"), "utf8");
    const listing = skillpress(["--help"]).stdout.split("Build and check:")[1];
    expect([...manual.match(/(?<=^\| \[`)[a-z-]+/gm), "help"]).toEqual(listing.match(/(?<=^ {2})[a-z-]+/gm));
  });

  test.each([["check"], ["graph"], ["diff", "old", "new"]])("%s takes --format json for --json", (...args) => {
    const cwd = tempRepo();
    const { status, stdout } = skillpress([...args, "--format", "json", "--nonsense"], { cwd });
    expect([status, JSON.parse(stdout).error.code]).toEqual([2, "usage"]);
    expect(skillpressJson([...args, "--format", "text"], { cwd }).json.error.message).toContain("cannot go with");
  });

  test.each([
    [["registry", "serve", "extra"], "skillpress registry serve --help"],
    [[], "Name one of the commands"],
    [["biuld"], "Did you mean build?"],
    [["build", "--strcit"], "Did you mean --strict?"],
    [["build", "--parser", "marked"], "native, remark"],
    [["build", "--index-budget", "8k"], 'a whole number of 1 or more, or "none"'],
    [["build", "--workers", "-1"], "a whole number of 0 or more"],
    [["build", "--out", ""], "It is empty"],
    [["build", "one", "two"], "Too many arguments"],
    [["show"], "skillpress show --help"],
  ])("%j is wrong usage", (args, message) => {
    const cwd = tempRepo(GOOD);
    expect(skillpress(args, { cwd })).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect(skillpressJson(args, { cwd })).toMatchObject({ status: 2, json: { error: { code: "usage" } } });
  });

  test("a stack trace needs --debug", () => {
    const missing = join(tempRepo(), "nowhere");
    expect(skillpress(["build", missing])).toMatchObject({ status: 2, stderr: expect.not.stringMatching(/^\s+at /m) });
    expect(skillpress(["build", missing, "--debug"]).stderr).toMatch(/^\s+at /m);
  });

  test("colour and progress appear only on a terminal, and NO_COLOR turns colour off", () => {
    const cwd = tempRepo(GOOD);
    const asTerminal = ["--import", "data:text/javascript,process.stdout.isTTY = process.stderr.isTTY = true"];
    const onTerminal = (NO_COLOR) =>
      run(process.execPath, [...asTerminal, BINARY, "build"], { cwd, env: { TERM: "xterm", NO_COLOR } });
    expect(onTerminal("")).toMatchObject({
      stdout: expect.stringContaining(`${ESCAPE}[32m`),
      stderr: expect.stringContaining("Finding files"),
    });
    expect(onTerminal("1").stdout).not.toContain(ESCAPE);
    expect(skillpress(["build"], { cwd, env: { CI: "1" } })).toMatchObject({
      stdout: expect.not.stringContaining(ESCAPE),
      stderr: "",
    });
  });

  test.each([
    [GOOD, 0],
    [BROKEN, 1],
  ])("a closed pipe is quiet, and the exit code stands (%#)", async (files, status) => {
    const child = spawn(process.execPath, [BINARY, "build", "--json"], { cwd: tempRepo(files) });
    child.stdout.destroy();
    const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect({ code, stderr: stderr.join("") }).toEqual({ code: status, stderr: "" });
  });
});

describe("build", () => {
  test("the default output is in the root, and --out is relative to the working folder", () => {
    const [root, cwd] = [tempRepo(GOOD), tempRepo()];
    expect(skillpressJson(["build", root], { cwd }).json.out).toBe(join(root, "dist"));
    skillpress(["build", root, "--out", "site"], { cwd });
    expect(existsSync(join(cwd, "site/_index.xml"))).toBe(true);
  });

  test("flags reach the compiler", () => {
    const flags = [
      "--name",
      "@acme",
      "--version",
      "2.0.0",
      "--parser",
      "remark",
      "--index-budget",
      "none",
      "--workers",
      "0",
    ];
    const { json } = skillpressJson(["build", tempRepo(GOOD), ...flags]);
    expect(json).toMatchObject({
      ok: true,
      diagnostics: [],
      summary: { name: "@acme", version: "2.0.0", parser: "remark", atoms: 1 },
    });
  });

  test("the summary gives the figures of --json, and --left-out the reasons", () => {
    const cwd = tempRepo({ ...GOOD, "NOTES.md": "# Notes\n" });
    const { summary, left_out } = skillpressJson(["build", "--left-out"], { cwd }).json;
    const { stdout } = skillpress(["build", "--left-out"], { cwd });
    expect(stdout).toContain("✓ Built @kit 1.0.0");
    expect(stdout).toContain("1 (1 skill)");
    expect(stdout).toContain(`${summary.index_tokens} tokens, against ${summary.corpus_tokens} in the corpus`);
    expect(stdout).toContain("0 files written");
    const { reason } = left_out.find(({ path }) => path === "NOTES.md");
    expect(stdout.split("\n").find((line) => line.includes("NOTES.md"))).toContain(reason);
  });

  test("an error has its place, its line and a hint, and nothing is written without --keep-going", () => {
    const cwd = tempRepo(BROKEN);
    const { status, stdout, stderr } = skillpress(["build"], { cwd });
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /skills\/bad\/SKILL\.md:4:\d+\n +4 │ requires: \["@kit\/deplyo"\]\n +│ +\^\n {2}hint: .*@kit\/deploy/,
    );
    expect(stdout).toContain("Build failed with 1 error. Nothing was written.");
    expect(existsSync(join(cwd, "dist"))).toBe(false);

    expect(skillpress(["build", "--keep-going"], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Partly built"),
    });
    expect(existsSync(join(cwd, "dist/@kit/deploy"))).toBe(true);
  });

  test("200 warnings fit on one screen; --verbose shows them all, and --strict fails on them", () => {
    const cwd = tempRepo(withBrokenLinks(200));
    const { status, stderr } = skillpress(["build"], { cwd });
    expect(status).toBe(0);
    expect(stderr).toContain("199 more in 1 file");
    expect(stderr.split("\n").length).toBeLessThan(25);
    expect(skillpress(["build", "--verbose"], { cwd }).stderr.match(/^warning\[link\//gm)).toHaveLength(200);
    expect(skillpress(["build", "--strict"], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("--strict"),
    });
  });
});
