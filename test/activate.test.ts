import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { parseTriggers } from "@skillpress/model/triggers";
import { activate } from "@skillpress/runtime/activate/activate";
import { decide } from "@skillpress/runtime/activate/decide";
import { readProbe } from "@skillpress/runtime/activate/probe-shapes";
import { RequestText } from "@skillpress/runtime/activate/request";
import { Workspace } from "@skillpress/runtime/activate/workspace";
import { Build } from "@skillpress/runtime/build";
import fc from "fast-check";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { skill, tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const PYTHON = "fd -e py -e pyi --max-results 1 | wc -l | grep -q 1";
const HEADERS = {
  base: "triggers: {always: true, reason: Needed everywhere.}",
  python: `runtime: true\nrequires: [style]\ntriggers: {files: "${PYTHON}", request: "python, питон"}`,
  style: "requires: [words]",
  words: "libraries: [click>=8.4, typer]",
  custom: 'triggers: {all: {files: "echo ran > ran.txt", request: custom}}',
  listed: "triggers: [roll back, deploy]",
  unfinished: "draft: true\ntriggers: {always: true}",
  rare: "triggers: {request: superseded}",
  registry: "ondemand:\n- {name: rare, triggers: {request: obscure}, requires: [words]}\n- {name: gone}",
  typo: "triggers: {all: {always: true, requets: x}}",
};
const isPosix = process.platform !== "win32";
const names = (skills) => skills.map(({ id }) => id.replace("@t/", ""));

afterEach(() => vi.unstubAllEnvs());

describe("activate", () => {
  let build: Build;
  beforeAll(() => {
    const files = Object.entries(HEADERS).map(([name, frontmatter]) => [
      `${name}/SKILL.md`,
      skill(name, { frontmatter }),
    ]);
    const root = tempRepo(Object.fromEntries(files));
    expect(skillpress(["build", root, "--name", "@t"]).status).toBe(0);
    build = new Build(join(root, "dist"));
  });

  it("finds its inputs in the manifest", () => {
    const atom = (name) => build.manifest.atoms.find(({ id }) => id === `@t/${name}`);
    expect(atom("python")).toMatchObject({ runtime: true, triggers: { files: PYTHON, request: "python, питон" } });
    expect(atom("listed").triggers).toEqual(["roll back", "deploy"]);
    expect(atom("words").libraries).toEqual(["click>=8.4", "typer"]);
  });

  it("loads what is always on, leaves runtime skills pending, and warns of faults", () => {
    const { load, pending, warnings } = activate(build, { workspace: tempRepo() });
    expect([names(load), names(pending)]).toEqual([["base"], ["python"]]);
    expect(warnings).toEqual([expect.stringContaining('"gone"'), expect.stringContaining('Did you mean "request"?')]);
  });

  it("gives reasons, and closes the set under requires", () => {
    const workspace = tempRepo({ "src/app.py": "" });
    const { json } = skillpressJson(["activate", "--dir", build.dir, "--request", "Rolling back"], { cwd: workspace });
    expect(json.load.map(({ id, reason }) => `${id}: ${reason}`)).toEqual([
      "@t/base: always",
      '@t/listed: request has "roll back"',
      "@t/python: workspace has src/app.py",
      "@t/style: required by @t/python",
      "@t/words: required by @t/style",
    ]);
    expect(json.pending).toEqual([]);
  });

  it("takes an ondemand entry for the skill's header", () => {
    const loaded = (request) => names(activate(build, { request, workspace: tempRepo() }).load);
    expect(loaded("obscure")).toEqual(["base", "rare", "words"]);
    expect(loaded("superseded")).toEqual(["base"]);
  });

  it.runIf(isPosix)("runs an unknown probe only when told to", () => {
    const workspace = tempRepo();
    const args = ["activate", "--dir", build.dir, "--workspace", workspace, "--request", "custom"];
    expect(skillpress(args).stdout).toMatch(/^pending +@t\/custom .*--run-probes$/m);
    expect(existsSync(join(workspace, "ran.txt"))).toBe(false);
    expect(skillpress([...args, "--run-probes"]).stdout).toMatch(/^load +@t\/custom /m);
    expect(existsSync(join(workspace, "ran.txt"))).toBe(true);
  });

  it("refuses a workspace that is not there", () => {
    const { status, json } = skillpressJson(["activate", "--dir", build.dir, "--workspace", join(build.dir, "none")]);
    expect([status, json.error.code]).toEqual([2, "path-not-found"]);
  });
});

it.each([
  ["unit test", "Unit-testing", true],
  ["unit test", "test the unit", false],
  ["rest", "restore", false],
  ["review code", "review the code", true],
  ["c++", "用C++写", true],
  ["c++", "plan C", false],
  ["bob+", "ask Bob", false],
  ["фикстура", "добавь Фикстуры", true],
  ["代码审查", "请做代码审查。", true],
  ["代码审查", "审查代码", false],
  ["...", "anything", false],
])("phrase %s in %s: %s", (phrase, request, expected) => {
  expect(new RequestText(request).has(phrase)).toBe(expected);
});

it("is decided exactly when the unanswered probes cannot change the result", () => {
  const { node } = fc.letrec((tie) => ({
    node: fc.record(
      {
        files: fc.constantFrom("yes", "no", "unknown"),
        request: fc.constantFrom("here", "absent"),
        any: tie("child"),
        all: tie("child"),
      },
      { requiredKeys: ["files"] },
    ),
    child: fc.oneof({ maxDepth: 3 }, fc.record({ request: fc.constantFrom("here", "absent") }), tie("node")),
  }));
  const holds = (written, mode, guess) =>
    Object.entries(written)[mode === "all" ? "every" : "some"](([key, value]) =>
      typeof value === "object"
        ? holds(value, key, guess)
        : ["yes", "here"].includes(value) || (value === "unknown" && guess),
    );
  const evidence = { request: new RequestText("here"), probe: (outcome) => ({ outcome, reason: "" }) };
  fc.assert(
    fc.property(node, (written) => {
      const expected = holds(written, "any", false) ? "yes" : holds(written, "any", true) ? "unknown" : "no";
      expect(decide(parseTriggers(written).trigger, evidence).outcome).toBe(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe("probes", () => {
  const outcome = (probe, folder, runs = false) => new Workspace(folder, runs).probe(probe).outcome;

  it.each([
    [PYTHON, { "a/b/C.PYI": "" }, "yes"],
    [PYTHON, { ".venv/a.py": "", "a.pyc": "" }, "no"],
    ["fd -H -t f -e py | grep -q .", { ".venv/a.py": "" }, "yes"],
    [PYTHON, { ".gitignore": "\ufeffbuild/\r\n", "a/build/a.py": "" }, "no"],
    [PYTHON, { ".gitignore": "*.py", "a/.gitignore": "!keep.py", "a/keep.py": "" }, "yes"],
    ["test -d docs", { docs: "" }, "no"],
    ['[ -f "my notes.md" ]', { "my notes.md": "" }, "yes"],
    ["test -f a || test -f b && test -d c", { a: "" }, "no"],
    ["test -f a || test -e b", { "b/c": "" }, "yes"],
  ])("%s in %j: %s", (probe, files, expected) => {
    expect(outcome(probe, tempRepo(files))).toBe(expected);
  });

  it("honours the ignore files of the enclosing repository", () => {
    const root = tempRepo({ ".git/HEAD": "", ".gitignore": "generated/", "app/generated/a.py": "" });
    expect(outcome(PYTHON, join(root, "app"))).toBe("no");
    expect(outcome(PYTHON, join(root, "app/generated"))).toBe("yes");
  });

  it("finds programs on PATH", () => {
    const file = isPosix ? "tool" : "tool.cmd";
    const folder = tempRepo({ [file]: "" });
    chmodSync(join(folder, file), 0o755);
    vi.stubEnv("PATH", folder);
    expect(outcome("command -v tool >/dev/null 2>&1", folder)).toBe("yes");
    expect(outcome("command -v other", folder)).toBe("no");
  });

  it.each([
    "test -d a; echo",
    "test -f *.md",
    "test -d $HOME",
    "test -d ~/a",
    "test -f ../a",
    "test -f /a",
    "fd -e py",
    "test -f a ||",
  ])("does not guess at %s", (probe) => expect(readProbe(probe)).toBeUndefined());

  it.runIf(isPosix)("tells a failed probe from one that gave no answer", () => {
    expect(outcome("exit 1", tempRepo(), true)).toBe("no");
    expect(outcome("./not-installed", tempRepo(), true)).toBe("unknown");
  });
});
