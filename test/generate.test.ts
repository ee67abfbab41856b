import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { type Files, readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { BINARY, run, skillpress, skillpressJson } from "./support/run.ts";

const RECORD = "generated/.skillpress-generated.json";
const BAKE = "generated/claude-code/skills/bake/SKILL.md";
const PROOF = "generated/claude-code/skills/proof/SKILL.md";
const CONFIG = "name: bakery\nversion: 1.0.0\ndescription: Baking.\n";
const REPO = {
  "skillpress.yaml": CONFIG,
  "skills/bake/SKILL.md": skill("bake"),
  "skills/bake/scripts/timer.sh": "#!/bin/sh\nsleep 1\n",
  "skills/proof/SKILL.md": skill("proof"),
};
const REVISED = { "skills/bake/SKILL.md": skill("bake", { body: "# bake\n\nPreheat first.\n" }) };

const generate = (cwd: string, flags = "") =>
  skillpressJson(["generate", ...`--target claude-code codex ${flags}`.trim().split(" ")], { cwd });
const read = (root: string, path: string) => readFileSync(join(root, path), "utf8");
const stateOf = ({ json }, path: string) => json.changes.find((change) => change.path === path);

function generated(files: Files = {}): string {
  const root = tempRepo({ ...REPO, ...files });
  expect(generate(root).json).toMatchObject({ ok: true });
  return root;
}

describe("generate", () => {
  test("a second run changes nothing, and another folder gets the same bytes", () => {
    const root = generated();
    expect(generate(root).json).toMatchObject({ ok: true, changes: [] });
    const elsewhere = join(tempRepo(), "out");
    expect(
      skillpress(["generate", root, "--target", "codex", "--target", "claude-code", "--out", elsewhere]).status,
    ).toBe(0);
    expect(readTree(elsewhere)).toEqual(readTree(join(root, "generated")));
  });

  test("removes what has lost its source, with its folders, and keeps other people's files", () => {
    const root = generated();
    writeFiles(root, { "generated/codex/NOTES.txt": "Mine.\n" });
    rmSync(join(root, "skills/proof"), { recursive: true });
    expect(generate(root).json.others).toEqual(["generated/codex/NOTES.txt"]);
    expect(existsSync(join(root, PROOF, ".."))).toBe(false);
    expect(read(root, "generated/codex/NOTES.txt")).toBe("Mine.\n");
  });

  test("--target leaves other hosts alone, and the configuration names them all", () => {
    const cwd = generated();
    expect(skillpressJson(["generate", "--target", "codex"], { cwd }).json.changes).toEqual([]);
    writeFiles(cwd, { "skillpress.yaml": `${CONFIG}generate: {targets: [codex]}\n` });
    expect(stateOf(skillpressJson(["generate"], { cwd }), BAKE).state).toBe("left-over");
    expect(existsSync(join(cwd, "generated/claude-code"))).toBe(false);
  });

  test("a command with no description gets one from its text", () => {
    const root = generated({ "commands/cool.md": "Put the loaf on a rack.\n" });
    expect(read(root, "generated/codex/skills/cool/SKILL.md")).toMatch(/^description: .*loaf on a rack.*^---/ms);
  });

  test("a file may become a folder, and back", () => {
    const root = generated({ "skills/bake/notes": "One.\n" });
    for (const path of ["skills/bake/notes/one.txt", "skills/bake/notes"]) {
      rmSync(join(root, "skills/bake/notes"), { recursive: true });
      writeFiles(root, { [path]: "Two.\n" });
      expect(generate(root).status).toBe(0);
      expect(read(root, `generated/claude-code/${path}`)).toBe("Two.\n");
    }
  });

  test.skipIf(process.platform === "win32")("follows a script's executable bit", () => {
    const root = generated();
    chmodSync(join(root, "skills/bake/scripts/timer.sh"), 0o755);
    expect(generate(root, "--check").status).toBe(1);
    generate(root);
    expect(statSync(join(root, BAKE, "../scripts/timer.sh")).mode & 0o100).toBe(0o100);
  });

  test("an error in a source leaves everything as it was", () => {
    const root = generated();
    writeFiles(root, {
      ...REVISED,
      "skills/proof/SKILL.md": skill("proof", { frontmatter: 'requires: ["@bakery/nothing"]' }),
    });
    const before = readTree(root);
    const { status, json } = generate(root);
    expect([status, json.diagnostics[0].file]).toEqual([1, "skills/proof/SKILL.md"]);
    expect(readTree(root)).toEqual(before);
  });

  test.each([
    ["no host and no output", {}, "", "usage"],
    ["an unknown host", {}, "--target codx", "usage"],
    [
      "a package's folder that holds sources",
      { "codex/skills/a/SKILL.md": skill("a") },
      "--target codex --out .",
      "output-holds-sources",
    ],
    [
      "a configured folder outside the repo",
      { "skillpress.yaml": "generate: {targets: [codex], out: ../x}" },
      "",
      "path-outside-root",
    ],
    ["a newer record", { [RECORD]: '{"format": 2}' }, "--target codex --force", "newer-format"],
    ["a damaged record", { [RECORD]: '{"format": 1, "ho' }, "--target codex", "invalid-generated-record"],
    [
      "a record that names a file outside its folder",
      { [RECORD]: '{"format":1,"hosts":{},"files":{"../a":{"sha256":[]}}}' },
      "--target codex",
      "invalid-generated-record",
    ],
  ])("refuses %s", (_, files, flags, code) => {
    const cwd = tempRepo({ ...REPO, ...files });
    const before = readTree(join(cwd, ".."));
    expect(skillpressJson(["generate", ...flags.split(" ").filter(Boolean)], { cwd }).json.error.code).toBe(code);
    expect(readTree(join(cwd, ".."))).toEqual(before);
  });
});

describe("configured outputs", () => {
  const WITH_CONTENTS = {
    "skillpress.yaml": `${CONFIG}templates: {partials: parts}\noutputs: {skills/bake/contents.md: parts/contents.md}\n`,
    "parts/contents.md": '# Contents\n\n{{ "./references/*.md" | files | list }}\n',
    "skills/bake/SKILL.md": skill("bake", { body: "See [the contents](contents.md).\n" }),
    "skills/bake/references/oven.md": "# Oven\n\nPreheat it.\n",
  };

  test("one in a skill is in its package from the first run, and ships in a build without being compiled", () => {
    const cwd = generated(WITH_CONTENTS);
    expect(read(cwd, "generated/codex/skills/bake/contents.md")).toContain("[Oven](references/oven.md)");
    expect(generate(cwd, "--check").json).toMatchObject({ ok: true, diagnostics: [] });
    skillpress(["build"], { cwd });
    expect(read(cwd, "dist/sources/skills/bake/contents.md")).toContain("Oven");
    expect(read(cwd, "dist/manifest.json")).not.toContain('"path":"skills/bake/contents.md"');
  });

  test("with no host named, only they are written, and one that is dropped is removed", () => {
    const cwd = tempRepo({ ...REPO, ...WITH_CONTENTS });
    expect(skillpressJson(["generate"], { cwd }).json.changes).toEqual([
      { path: "skills/bake/contents.md", state: "missing" },
    ]);
    writeFiles(cwd, { "skillpress.yaml": CONFIG });
    skillpress(["generate"], { cwd });
    expect(Object.keys(readTree(cwd)).sort()).toEqual(Object.keys({ ...REPO, ...WITH_CONTENTS }).sort());
  });

  test("a committed variant of a template is no second skill, and leads to the template", () => {
    const cwd = tempRepo({
      "skillpress.yaml": `${CONFIG}templates: {files: ["*.src.md"], suffix: .src}\noutputs: {.agents/skills/: {template: skills/, host: codex}}\n`,
      "skills/bake/SKILL.src.md": skill("bake", { body: "Bake for {{ host }}. See [the oven](oven.md).\n" }),
    });
    generate(cwd);
    expect(skillpressJson(["build"], { cwd }).json.summary.roles).toEqual({ skill: 1 });
    for (const path of [".agents/skills/bake/SKILL.md", BAKE]) {
      expect(skillpressJson(["check", path], { cwd }).json.diagnostics).toMatchObject([
        { file: "skills/bake/SKILL.src.md" },
      ]);
      expect(skillpressJson(["audit", path], { cwd }).json.skills).toMatchObject([
        { file: expect.stringMatching(/^skills/) },
      ]);
    }
  });
});

describe("what generate did not write", () => {
  test.each([
    ["a hand edit", BAKE, "edited", () => {}],
    [
      "a hand edit whose source is gone",
      PROOF,
      "edited",
      (root) => rmSync(join(root, "skills/proof"), { recursive: true }),
    ],
    [
      "a stranger's file",
      "generated/claude-code/skills/cool/SKILL.md",
      "foreign",
      (root) => writeFiles(root, { "skills/cool/SKILL.md": skill("cool") }),
    ],
  ])("%s stops every write, until --force", (_, path, conflict, change) => {
    const root = generated();
    writeFiles(root, { ...REVISED, [path]: "Mine.\n" });
    change(root);
    const before = readTree(root);
    const { status, json } = generate(root);
    expect([status, json.error.code, json.error.paths]).toEqual([1, "output-clash", [path]]);
    expect(readTree(root)).toEqual(before);
    expect(stateOf(generate(root, "--force"), path).conflict).toBe(conflict);
    expect(generate(root, "--check").status).toBe(0);
  });

  test.skipIf(process.platform === "win32")("not even --force writes through a symlink", () => {
    const [root, elsewhere] = [tempRepo(REPO), tempRepo()];
    mkdirSync(join(root, "generated"));
    symlinkSync(elsewhere, join(root, "generated/codex"));
    expect(generate(root, "--force").json.error.code).toBe("output-clash");
    expect(readTree(elsewhere)).toEqual({});
  });

  test("line ends that git changed are no edit", () => {
    const root = generated();
    writeFiles(
      root,
      Object.fromEntries(Object.entries(readTree(root)).map(([path, text]) => [path, text.replaceAll("\n", "\r\n")])),
    );
    expect(generate(root, "--check").json.changes).toEqual([]);
    writeFiles(root, REVISED);
    expect(generate(root).status).toBe(0);
    expect(read(root, BAKE)).toContain("Preheat first.");
  });

  test("a record that a formatter laid out is no change", () => {
    const root = generated();
    writeFiles(root, { [RECORD]: JSON.stringify(JSON.parse(read(root, RECORD)), null, "\t") });
    expect(generate(root, "--check").status).toBe(0);
  });

  test("a merge conflict in the record is settled by generating again", () => {
    const root = generated();
    const ours = read(root, RECORD).split("\n");
    writeFiles(root, REVISED);
    generate(root);
    const theirs = read(root, RECORD);
    const merged = theirs
      .split("\n")
      .map((line, at) => (line === ours[at] ? line : `<<<<<<< HEAD\n${ours[at]}\n=======\n${line}\n>>>>>>> other`));
    writeFiles(root, { [RECORD]: merged.join("\n"), "skills/bake/SKILL.md": skill("bake") });
    expect(generate(root).status).toBe(0);
    expect(read(root, RECORD)).toBe(ours.join("\n"));
  });

  test("a run that is killed at any rename is finished by the next, also after a further edit", () => {
    const killAt = (count: number) => `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
      const real = fs.renameSync; let seen = 0;
      fs.renameSync = (from, to) => (from.includes("generated") && ++seen === ${count} ? process.reallyExit(9) : real(from, to));
      syncBuiltinESMExports();`;
    const last = { "skills/bake/SKILL.md": skill("bake", { body: "Steam it.\n" }) };
    const expected = readTree(generated(last));
    let count = 0;
    for (let status: number | null = 9; status === 9; ) {
      const cwd = generated();
      writeFiles(cwd, { ...REVISED, "skills/bake/more.txt": "More.\n" });
      const hook = `data:text/javascript,${encodeURIComponent(killAt(++count))}`;
      ({ status } = run(process.execPath, ["--import", hook, BINARY, "generate", "--target", "claude-code"], { cwd }));
      rmSync(join(cwd, "skills/bake/more.txt"));
      writeFiles(cwd, last);
      expect(generate(cwd).status).toBe(0);
      expect(readTree(cwd)).toEqual(expected);
    }
    expect(count).toBeGreaterThan(4);
  });
});

describe("generate --check", () => {
  test("names what is stale, missing and left over, shows each difference once, and writes nothing", () => {
    const cwd = generated();
    rmSync(join(cwd, "skills/proof"), { recursive: true });
    writeFiles(cwd, { ...REVISED, "skills/cool/SKILL.md": skill("cool") });
    const before = readTree(cwd);
    const { status, stdout } = skillpress(["generate", "--check"], { cwd });
    const text = stdout.replaceAll("\\", "/");
    expect(status).toBe(1);
    for (const line of [`stale +${BAKE}`, `left over +${PROOF}`, "missing +generated/codex/.*cool/SKILL.md"]) {
      expect(text).toMatch(new RegExp(`^${line}$`, "m"));
    }
    expect(text.match(/^ {2}\+Preheat first\.$/gm)).toHaveLength(1);
    expect(readTree(cwd)).toEqual(before);
  });

  test("passes over configured packages that git ignores, and only those", () => {
    const cwd = tempRepo({ ...REPO, "skillpress.yaml": `${CONFIG}generate: {targets: [codex]}\n` });
    expect(skillpress(["generate", "--check"], { cwd }).status).toBe(1);
    writeFiles(cwd, { ".gitignore": "/generated/\n" });
    expect(skillpress(["generate", "--check"], { cwd }).status).toBe(0);
    expect(generate(cwd, "--check").status).toBe(1);
  });
});

describe("other commands", () => {
  const WITH_BOM = { "skills/bake/SKILL.md": `\ufeff${skill("bake")}` };

  test("build, check and audit see the same repo with packages as without", () => {
    const [plain, withPackages] = [tempRepo({ ...REPO, ...WITH_BOM }), generated(WITH_BOM)];
    const seen = (cwd: string) => [
      ...["check", "audit"].map((name) => skillpressJson([name, "."], { cwd }).json.summary),
      skillpress(["build"], { cwd }).status,
      readTree(join(cwd, "dist")),
    ];
    expect(seen(withPackages)).toEqual(seen(plain));
  });

  test.each([BAKE, "generated/codex", "generated"])("check --fix %s mends the source", (path) => {
    const cwd = generated(WITH_BOM);
    rmSync(join(cwd, "skillpress.yaml"));
    const before = readTree(join(cwd, "generated"));
    expect(skillpressJson(["check", "--fix", path], { cwd }).json.fixed).toEqual(["skills/bake/SKILL.md"]);
    expect(readTree(join(cwd, "generated"))).toEqual(before);
  });

  test("check follows a generated file that git ignores, and can be told to check a package itself", () => {
    const cwd = generated({ ...WITH_BOM, ".gitignore": "generated/\n" });
    const faulty = (...args: string[]) =>
      skillpressJson(["check", ...args], { cwd }).json.diagnostics.map(({ file }) => file);
    expect([faulty(BAKE), faulty(PROOF)]).toEqual([["skills/bake/SKILL.md"], []]);
    writeFiles(cwd, { [PROOF]: `\ufeff${skill("proof")}` });
    expect(faulty("--root", "generated/claude-code", PROOF)).toEqual(["skills/proof/SKILL.md"]);
  });

  test.each([
    [BAKE, ["bake"]],
    [join(BAKE, ".."), ["bake"]],
    ["generated/codex", ["bake", "proof"]],
  ])("audit %s audits the sources", (path, names) => {
    const { skills } = skillpressJson(["audit", path], { cwd: generated() }).json;
    expect(skills.map(({ file }) => file)).toEqual(names.map((name) => `skills/${name}/SKILL.md`));
  });

  test("pack --target adds the same packages to a release, and changes nothing else", () => {
    const cwd = generated();
    skillpress(["build"], { cwd });
    skillpress(["pack"], { cwd });
    const plain = readTree(join(cwd, "release"));
    const zip = "hosts/bakery-1.0.0-codex.zip";
    expect(skillpressJson(["pack", "--target", "codex"], { cwd }).json.packages).toEqual([{ target: "codex", zip }]);
    const entries = Object.entries(unzipSync(readFileSync(join(cwd, "release", zip))));
    const unzipped = Object.fromEntries(entries.map(([path, bytes]) => [path, Buffer.from(bytes).toString()]));
    expect(unzipped).toEqual(readTree(join(cwd, "generated/codex")));
    expect(skillpress(["verify", "release", "--strict"], { cwd }).status).toBe(0);
    skillpress(["pack"], { cwd });
    expect(readTree(join(cwd, "release"))).toEqual(plain);
  });
});

test("a package stays lean until --no-lean, or until a configuration that names the hosts lacks it", () => {
  const body = `# Bake\n\nBake it.\n\n## Examples\n\n${"Stir the dough until it is smooth. ".repeat(500)}\n`;
  const cwd = tempRepo({ ...REPO, "skills/bake/SKILL.md": skill("bake", { body }) });
  const leanIn = (flags: string): number[] =>
    skillpressJson(["generate", ...flags.split(" ")], { cwd }).json.packages.map(({ lean }) => lean.length);
  expect(leanIn("--target claude-code --lean")).toEqual([1]);
  expect(leanIn("--target claude-code codex")).toEqual([1, 0]);
  expect(leanIn("--target claude-code --no-lean")).toEqual([0]);
  expect(leanIn("--target claude-code")).toEqual([0]);
  expect(leanIn("--target claude-code --lean")).toEqual([1]);
  writeFiles(cwd, { "skillpress.yaml": `${CONFIG}generate: {targets: [claude-code]}\n` });
  expect(leanIn("--verbose")).toEqual([0]);
});
