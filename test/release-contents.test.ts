import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isWrittenTo } from "@skillpress/compiler/links";
import { list } from "tar";
import { describe, expect, test } from "vitest";
import { CORPORA } from "./support/corpora.ts";
import { committedRepo, git } from "./support/git.ts";
import { builtRepo, packedRepo, readZip } from "./support/release.ts";
import { type Files, readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const boil = (body: string): Files => ({ "skills/boil/SKILL.md": skill("boil", { body }) });
const sourcesOf = (root: string): string[] => Object.keys(readTree(join(root, "dist/sources"))).sort();

function shipped(root: string): string[] {
  expect(skillpress(["build"], { cwd: root }).status).toBe(0);
  return sourcesOf(root);
}

describe("in a work tree", () => {
  test("git decides what is ignored, and a repeated build follows it", () => {
    const root = committedRepo({ ...boil("Boil."), "skills/boil/lib/go.cjs": "" });
    writeFiles(root, { ".gitignore": "lib/\n", "skills/boil/lib/new.cjs": "", "skills/boil/mine.txt": "" });
    expect(shipped(root)).toEqual(["skills/boil/SKILL.md", "skills/boil/lib/go.cjs", "skills/boil/mine.txt"]);
    writeFiles(root, { ".git/info/exclude": "mine.txt\n" });
    expect(shipped(root)).toEqual(["skills/boil/SKILL.md", "skills/boil/lib/go.cjs"]);
    git(root, "add", "--force", "skills/boil/lib/new.cjs");
    expect(shipped(root)).toContain("skills/boil/lib/new.cjs");
  });

  test("a file that git excludes is in neither the zip nor the site", () => {
    const root = committedRepo({ ...boil("Boil."), "skills/boil/pot.txt": "", "skillpress.yaml": "name: '@k'\n" });
    writeFiles(root, { "skills/boil/mine.txt": "Private.", ".git/info/exclude": "mine.txt\n" });
    for (const command of ["build", "pack"]) expect(skillpress([command], { cwd: root }).status).toBe(0);
    const site: string[] = [];
    const file = join(root, "release/.well-known/agent-skills/boil.tar.gz");
    list({ file, sync: true, onReadEntry: ({ path }) => site.push(path) });
    expect({ zip: Object.keys(readZip(join(root, "release/skills/boil.zip"))), site }).toEqual({
      zip: ["boil/SKILL.md", "boil/pot.txt"],
      site: ["SKILL.md", "pot.txt"],
    });
  });

  test("the patterns above the root count, unless they ignore the root itself", () => {
    const root = committedRepo({ ".gitignore": "*.log\nscratch/\n" });
    for (const folder of ["kit", "scratch"])
      writeFiles(join(root, folder), { ...boil("Boil."), "skills/boil/a.log": "" });
    expect(shipped(join(root, "kit"))).toEqual(["skills/boil/SKILL.md"]);
    expect(shipped(join(root, "scratch"))).toEqual(["skills/boil/SKILL.md", "skills/boil/a.log"]);
  });

  test("a repository inside it has its own say", () => {
    const root = committedRepo({ "a.txt": "" });
    writeFiles(root, { ...boil("Boil."), "skills/boil/mine.txt": "" });
    git(join(root, "skills"), "init");
    writeFiles(root, { "skills/.git/info/exclude": "mine.txt\n" });
    expect(shipped(root)).toEqual(["skills/boil/SKILL.md"]);
  });

  test("an exclude file counts where git refuses the repository", () => {
    const root = tempRepo({ ...boil("Boil."), "skills/boil/mine.txt": "", ".git/info/exclude": "mine.txt\n" });
    expect(shipped(root)).toEqual(["skills/boil/SKILL.md"]);
  });
});

test("fixtures and internal skills do not ship, but a skill called test does", () => {
  const files = {
    "skills/dev/test/SKILL.md": skill("test"),
    "skills/own/SKILL.md": skill("own", { frontmatter: "metadata:\n  internal: true\n" }),
    "tests/fixtures/fake/SKILL.md": skill("fake"),
  };
  expect(sourcesOf(builtRepo(files))).toEqual(["skills/dev/test/SKILL.md"]);
});

test("the configuration declares what ships", () => {
  const { report } = packedRepo({
    ...boil("Boil."),
    "tests/fixtures/fake/SKILL.md": skill("fake"),
    "skillpress.yaml": "name: '@k'\nship: [tests/fixtures/]\n",
  });
  expect(report.skills.map(({ name }) => name)).toEqual(["fake"]);
});

test("a skill at the root takes what it uses, or what is declared", () => {
  const own = ["LICENSE", "data/a.csv", "guides/a.md", "lib/util.py", "scripts/go.py"];
  const others = [".github/workflows/ci.yml", "CLAUDE.md", "docs/notes.md", "guides/b.md", "site/a.html", "tests/a.py"];
  const files = {
    ...Object.fromEntries([...own, ...others].map((path) => [path, "Text.\n"])),
    "SKILL.md": skill("boil", { body: "Read `guides/a.md` and `data/`. Write to `docs/notes.md`, not the site.\n" }),
    "scripts/go.py": "from lib.util import go\n",
  };
  expect(sourcesOf(builtRepo(files))).toEqual([...own, "SKILL.md"].sort());
  const declared = builtRepo({ ...files, "skillpress.yaml": "ship: [/SKILL.md, site/]\n" });
  expect(sourcesOf(declared)).toEqual(["LICENSE", "SKILL.md", "site/a.html"]);
});

test("a file that a skill writes is not brought in, and one that it reads is", () => {
  const { root, release } = packedRepo({
    ...boil("Read `docs/heat.md`. Write your notes to `docs/notes.md`, and run `ls > docs/list.txt`.\n"),
    ...{ "docs/heat.md": "Heat.\n", "docs/notes.md": "Private.\n", "docs/list.txt": "" },
  });
  expect(Object.keys(readZip(join(release, "skills/boil.zip")))).toEqual(["boil/SKILL.md", "boil/docs/heat.md"]);
  expect(sourcesOf(root)).toEqual(["docs/heat.md", "skills/boil/SKILL.md"]);
});

test("pack names each file that it brings in from outside a skill", () => {
  const root = builtRepo({ ...boil("Read `docs/heat.md`.\n"), "docs/heat.md": "Heat.\n" });
  expect(skillpress(["pack"], { cwd: root }).stdout).toContain("docs/heat.md into boil");
});

test.each([
  ["Append each decision to ", true],
  ["Save the plan\nas ", true],
  ["Record what you learn in the file ", true],
  ["Update `a/b.md` and ", true],
  ["Write the report using the template in ", false],
  ["Write tests as described in ", false],
  ["Create the plan. Details are in ", false],
  ["Before you write, read ", false],
  ["| Create a plan | ", false],
])("%j tells an agent to write the file: %s", (before, expected) => {
  expect(isWrittenTo(before, "")).toBe(expected);
});

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`;
const BROKEN: [string, Files][] = [
  [
    "skill/unshipped-file",
    { ...boil("Run `scripts/go.cjs`."), "skills/boil/scripts/go.cjs": "", ".gitignore": "*.cjs" },
  ],
  ["skill/missing-script", boil("```sh\npython3 scripts/go.py\n```\n")],
  ["link/missing-file", { ...boil("Run `scripts/go.py`."), "skills/boil/scripts/other.py": "" }],
  ["skill/local-path", boil("Read `/Users/maria/notes.md`.")],
  ["skill/unfilled-placeholder", boil("[TODO: the steps]")],
  ["skill/lfs-pointer", { ...boil("Boil."), "skills/boil/assets/pot.png": POINTER }],
  ["skill/empty-submodule", { ...boil("Boil."), ".gitmodules": '[submodule "a"]\n\tpath = skills/boil/kit\n' }],
  ["skill/misplaced-file", { ...boil("Boil."), ".claude/skills/fry.md": skill("fry") }],
];
const NOT_ON_WINDOWS: [string, Files][] = [
  ["skill/script-not-executable", { ...boil("Run `./go.sh`."), "skills/boil/go.sh": "#!/bin/sh\n" }],
  ["skill/unportable-file-name", { ...boil("Boil."), "skills/boil/a:b.txt": "" }],
  ["skill/unportable-file-name", { ...boil("Boil."), "skills/boil/nul.md": "Text.\n" }],
];

test.each([...BROKEN, ...(process.platform === "win32" ? [] : NOT_ON_WINDOWS)])(
  "%s fails pack --strict",
  (rule, files) => {
    const { status, json } = skillpressJson(["pack", "--strict"], { cwd: builtRepo(files) });
    expect({ status, rules: json.diagnostics.map((found) => found.rule) }).toEqual({ status: 1, rules: [rule] });
  },
);

test("pack --strict passes a sound skill, and honours a rule that is off", () => {
  const root = builtRepo({
    ...boil("Run `./go.sh`.\n\n[TODO: more]\n"),
    "skills/boil/go.sh": "#!/bin/sh\n",
    "skillpress.yaml": "check: {rules: {skill/unfilled-placeholder: 'off'}}\n",
  });
  chmodSync(join(root, "skills/boil/go.sh"), 0o755);
  skillpress(["build"], { cwd: root });
  expect(skillpressJson(["pack", "--strict"], { cwd: root })).toMatchObject({ status: 0, json: { diagnostics: [] } });
});

const FAULTS = join(CORPORA, "../expected/faults.jsonl");

test.skipIf(!existsSync(FAULTS) || process.platform === "win32")(
  "check finds each fault from a public bug report",
  () => {
    for (const row of readFileSync(FAULTS, "utf8").trim().split("\n")) {
      const { fault, files, target, file } = JSON.parse(row);
      const { json } = skillpressJson(["check", "--target", target], { cwd: tempRepo(files) });
      const named = json.diagnostics.filter(({ severity }) => severity !== "note").map((found) => found.file);
      expect.soft(named, fault).toContain(file);
    }
  },
);
