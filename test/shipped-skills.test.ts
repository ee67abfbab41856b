import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@skillpress/model/hash";
import { describe, expect, test } from "vitest";
import { readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT, run, skillpress, skillpressJson } from "./support/run.ts";

const PACKAGE = join(PROJECT_ROOT, "packages/skills");
const SHIPPED = readTree(join(PACKAGE, "skills"));
const NAMES = ["optimise-skill", "pin-project", "write-agents-md"];
const RECORD = ".skillpress-skills.json";

const helpTexts = new Map();
function help(command) {
  if (!helpTexts.has(command)) helpTexts.set(command, skillpress([...command.split(" "), "--help"]).stdout);
  return helpTexts.get(command);
}

/** The commands and flags in a text's code spans that the binary lacks. A lone flag may be of any command named there. */
function unknownUses(text) {
  const spans = text.replace(/^ *```[\s\S]*?^ *```/gm, "").match(/(?<=`)(?:npx )?(?:skillpress |--)[^`]+(?=`)/g) ?? [];
  const uses = spans.map((span) => ({ span, command: /skillpress ((?:[a-z][a-z-]* ?)+)/.exec(span)?.[1].trim() }));
  const named = uses.flatMap(({ command }) => command ?? []);
  const hasFlag = (command, flag) => new RegExp(`^ {2}(-\\w, )?${flag} `, "m").test(help(command));
  return uses.flatMap(({ span, command }) => {
    if (command && !help(command).startsWith(`Usage: skillpress ${command} `)) return [command];
    const owners = command ? [command] : span.includes("skillpress") ? ["help"] : named;
    return (span.match(/--[a-z-]+/g) ?? []).filter((flag) => !owners.some((owner) => hasFlag(owner, flag)));
  });
}

describe("the shipped skills", () => {
  test.each(NAMES)("%s audits green", (name) => {
    const { status, json } = skillpressJson(["audit", join(PACKAGE, "skills", name)]);
    expect({ status, ...json }).toMatchObject({ status: 0, verdict: "green", diagnostics: [] });
  });

  test("they build, and pass every rule for the hosts that they are installed for", () => {
    const built = skillpressJson(["build", PACKAGE, "--out", join(tempRepo(), "dist"), "--strict"]);
    expect(built).toMatchObject({ status: 0, json: { diagnostics: [], summary: { roles: { skill: NAMES.length } } } });
    const targets = ["spec", "claude-code", "codex"].flatMap((target) => ["--target", target]);
    const checked = skillpressJson(["check", PACKAGE, "--strict", ...targets]);
    expect(checked).toMatchObject({ status: 0, json: { diagnostics: [] } });
  });

  test.each(NAMES)("%s names only commands and flags that exist", (name) => {
    const texts = Object.entries(SHIPPED).flatMap(([path, text]) => (path.startsWith(`${name}/`) ? text : []));
    expect(unknownUses(texts.join("\n"))).toEqual([]);
  });

  test("an invented command or flag would be noticed", () => {
    const text = "`skillpress polish X`, `skillpress skills drop`, `skillpress show ID --write`, `--level` or `--loud`";
    expect(unknownUses(text)).toEqual(["polish", "skills drop", "--write", "--loud"]);
  });
});

describe("skills install", () => {
  const FILE = "optimise-skill/SKILL.md";
  const OTHER_FILE = "optimise-skill/references/report.md";

  test("what it installs stays out of the project's build, unless included", () => {
    const cwd = tempRepo({ ".claude/skills/mine/SKILL.md": skill("mine") });
    skillpress(["skills", "install"], { cwd });
    const built = () => skillpressJson(["build"], { cwd }).json.summary.roles.skill;
    expect(built()).toBe(1);
    writeFiles(cwd, { "skillpress.yaml": "include: [.claude/skills/pin-project]\n" });
    expect(built()).toBe(2);
  });

  /** A project with one skill, as an earlier version that shipped `old` left it, and then with the user's `edits`. */
  function installed({ old = {}, edits = {} } = {}) {
    const cwd = tempRepo();
    const folder = join(cwd, ".claude/skills");
    const install = (...flags) => skillpressJson(["skills", "install", "optimise-skill", ...flags], { cwd });
    install();
    const record = JSON.parse(readFileSync(join(folder, RECORD), "utf8"));
    for (const [path, text] of Object.entries(old)) record.files[path] = sha256(text);
    writeFiles(folder, { ...old, ...edits, [RECORD]: JSON.stringify(record) });
    const state = () => skillpressJson(["skills", "list"], { cwd }).json.skills[0].state;
    return { cwd, folder, install, state };
  }

  test("copies every skill, says so, and has nothing to do a second time", () => {
    const cwd = tempRepo();
    const { status, stdout } = skillpress(["skills", "install"], { cwd });
    expect([status, stdout.match(/(?<=added +)\S+/g)]).toEqual([0, NAMES]);
    expect(readTree(join(cwd, ".claude/skills"))).toEqual({ ...SHIPPED, [RECORD]: expect.any(String) });
    expect(skillpressJson(["skills", "install"], { cwd }).json.skills).toEqual(
      NAMES.map((name) => ({ name, state: "unchanged", written: [], removed: [], kept: [] })),
    );
  });

  test("works with only the files that the package publishes", () => {
    const cwd = tempRepo();
    const home = join(cwd, "node_modules/skillpress");
    const { files, bin } = JSON.parse(readFileSync(join(PROJECT_ROOT, "package.json"), "utf8"));
    for (const path of [...files, "package.json"])
      cpSync(join(PROJECT_ROOT, path), join(home, path), { recursive: true });
    expect(run(process.execPath, [join(home, bin.skillpress), "skills", "install"], { cwd }).status).toBe(0);
    expect(readTree(join(cwd, ".claude/skills"))).toMatchObject(SHIPPED);
  });

  test("list describes each skill, and writes nothing", () => {
    const cwd = tempRepo();
    expect(skillpressJson(["skills", "list"], { cwd }).json.skills).toEqual(
      NAMES.map((name) => ({ name, state: "missing", description: expect.stringContaining("Use when") })),
    );
    expect(readTree(cwd)).toEqual({});
  });

  test.each([
    [{}, ["--target", "codex"], ".agents/skills"],
    [{}, ["--target", "workbuddy"], ".workbuddy/skills"],
    [{ ".workbuddy/memory/a.md": "" }, [], ".workbuddy/skills"],
    [{}, ["--out", "my tools"], "my tools"],
    [{ "app/.codex/config.toml": "" }, ["--project", "app"], "app/.agents/skills"],
    [{ ".claude/settings.json": "{}", ".agents/skills/a/SKILL.md": skill("a") }, [], ".agents/skills"],
    [{ ".claude/skills/a/x": "", [`.agents/skills/${RECORD}`]: '{"format": 1, "files": {}}' }, [], ".agents/skills"],
  ])("chooses the folder, and copies only what is named (%#)", (files, flags, folder) => {
    const cwd = tempRepo(files);
    expect(skillpressJson(["skills", "install", "pin-project", ...flags], { cwd }).json.folder).toBe(join(cwd, folder));
    expect(NAMES.filter((name) => existsSync(join(cwd, folder, name, "SKILL.md")))).toEqual(["pin-project"]);
  });

  test("an upgrade replaces and removes only what the user has not touched", () => {
    const [retired, adopted, added] = ["a", "b", "c"].map((name) => `optimise-skill/references/${name}.md`);
    const edits = { [OTHER_FILE]: "mine", [adopted]: "mine", [added]: "mine" };
    const { folder, install, state } = installed({ old: { [FILE]: "old", [retired]: "old", [adopted]: "old" }, edits });
    expect(state()).toBe("outdated");
    expect(install()).toMatchObject({
      status: 0,
      json: { skills: [{ state: "updated", written: [FILE], removed: [retired], kept: [OTHER_FILE] }] },
    });
    expect(readTree(folder)).toMatchObject({ ...edits, [FILE]: SHIPPED[FILE] });
    expect([existsSync(join(folder, retired)), state()]).toEqual([false, "edited"]);
  });

  test("a file that both sides changed stops the whole skill, until --force", () => {
    const { folder, install } = installed({ old: { [FILE]: "old", [OTHER_FILE]: "old" }, edits: { [FILE]: "mine" } });
    const before = readTree(folder);
    expect(install()).toMatchObject({ status: 1, json: { skills: [{ state: "conflict", kept: [FILE] }] } });
    expect(readTree(folder)).toEqual(before);
    expect(install("--force")).toMatchObject({ status: 0, json: { skills: [{ written: [FILE, OTHER_FILE] }] } });
    expect(readTree(folder)[FILE]).toBe(SHIPPED[FILE]);
  });

  test("another skill of the same name is left alone, and the rest are installed", () => {
    const cwd = tempRepo({ [FILE]: skill("optimise-skill") });
    const { status, json } = skillpressJson(["skills", "install", "--out", "."], { cwd });
    expect([status, ...json.skills.map(({ state }) => state)]).toEqual([1, "conflict", "added", "added"]);
    expect(readTree(join(cwd, "optimise-skill"))).toEqual({ "SKILL.md": skill("optimise-skill") });
  });

  test("CRLF and a BOM are no edit, and a deleted file comes back", () => {
    const { folder, install, state } = installed({
      edits: { [FILE]: `\ufeff${SHIPPED[FILE].replaceAll("\n", "\r\n")}` },
    });
    expect(state()).toBe("current");
    rmSync(join(folder, OTHER_FILE));
    expect(install().json.skills).toMatchObject([{ state: "updated", written: [OTHER_FILE], kept: [] }]);
  });

  test("a record cannot have a file outside the skill removed", () => {
    const { folder, install } = installed({ old: { "optimise-skill/../notes.md": "notes" } });
    expect(install().json.skills).toMatchObject([{ state: "unchanged", removed: [] }]);
    expect(readTree(folder)["notes.md"]).toBe("notes");
  });

  test.each([
    [{}, ["pin-project", "optimize-skill"], { code: "unknown-skill", hint: 'Did you mean "optimise-skill"?' }],
    [{}, ["--project", "nowhere"], { code: "path-not-found" }],
    [{}, ["--out", "a", "--target", "codex"], { code: "usage" }],
    [{ [RECORD]: '{"format": 2}' }, ["--out", "."], { code: "newer-format" }],
    [{ [RECORD]: "<<<<<<< HEAD" }, ["--out", "."], { code: "invalid-skills-record" }],
  ])("refuses before it writes (%#)", (files, args, error) => {
    const cwd = tempRepo(files);
    expect(skillpressJson(["skills", "install", ...args], { cwd }).json).toMatchObject({ error });
    expect(readTree(cwd)).toEqual(files);
  });
});

describe("our own AGENTS.md", () => {
  /** Only what git tracks: no lib/, node_modules/ or history for a claim to lean on. */
  function freshCopy() {
    const copy = tempRepo();
    for (const path of run("git", ["ls-files", "-z"], { cwd: PROJECT_ROOT }).stdout.split("\0")) {
      if (path && existsSync(join(PROJECT_ROOT, path))) cpSync(join(PROJECT_ROOT, path), join(copy, path));
    }
    return copy;
  }

  test.each([
    ["the work tree", () => PROJECT_ROOT],
    ["a fresh copy", freshCopy],
  ])("validates, and has no drift, in %s", (_, makeRoot) => {
    const cwd = makeRoot();
    // An unmanaged or missing file would pass too.
    expect(readFileSync(join(cwd, "AGENTS.md"), "utf8")).toContain("\n## Free Region\n");
    for (const args of [["validate", "--strict"], ["drift"]]) {
      expect(skillpressJson(["agents-md", ...args], { cwd })).toMatchObject({ status: 0, json: { diagnostics: [] } });
    }
  });
});
