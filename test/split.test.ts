import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { splitSkill } from "@skillpress/guidance/split/split-skill";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Files, readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";
import { damagedBlocks } from "./support/split.ts";

const filler = (sentences: number): string => "Stir the dough until it is smooth. ".repeat(sentences).trim();
const RULES = "## Constraints\n\nThese hold on every turn.\n\n- Never burn the bread.";
const bake = (body: string, frontmatter = ""): string =>
  skill("bake", { body: `# Bake\n\n${RULES}\n\n${body}\n`, frontmatter });
const LONG = bake(`## Examples\n\n${filler(500)}`);

async function split(files: Files, tokenBudget = 300) {
  const root = tempRepo(files, "bake");
  const result = await splitSkill(root, { tokenBudget, write: true });
  const moved = result.changes.filter(({ kind }) => kind === "move").map(({ old }) => old);
  return { ...result, root, moved, tree: readTree(root) };
}

describe("the command", () => {
  test("prints a plan, and writes only when told to; a second run changes nothing", () => {
    const root = tempRepo({ "SKILL.md": LONG, "references/Examples.md": "Mine.\n" }, "bake");
    const before = readTree(root);
    expect(skillpress(["split", root]).stdout).toMatch(/move Examples → references\/examples-2\.md.*Add --write/s);
    expect(readTree(root)).toEqual(before);

    const { status, json } = skillpressJson(["split", join(root, "SKILL.md"), "--write"]);
    expect(status).toBe(0);
    expect(json.changes).toMatchObject([{ old: "Examples", assumed: false, priority: "high" }]);
    expect(json.audit.verdict).toMatch(/amber|green/);
    const after = readTree(root);
    expect(after).toMatchObject({ [json.backups[0]]: LONG, "references/Examples.md": "Mine.\n" });
    expect(skillpressJson(["split", root, "--write"]).json.status).toBe("within-budget");
    expect(readTree(root)).toEqual(after);
  });

  test("backups are never overwritten, nor built", async () => {
    const root = tempRepo({ "skills/bake/SKILL.md": LONG });
    await splitSkill(join(root, "skills/bake"), { write: true });
    writeFiles(root, { "skills/bake/SKILL.md": `${LONG}More.\n` });
    const { backups } = await splitSkill(join(root, "skills/bake"), { write: true });
    expect(backups).toEqual([".skillpress-backup/SKILL.md.2.bak"]);
    expect(skillpress(["build", root, "--out", join(root, "dist")]).status).toBe(0);
    expect(Object.keys(readTree(join(root, "dist"))).filter((path) => path.includes("backup"))).toEqual([]);
  });

  test("says when moving is not enough, and cuts nothing", () => {
    const files = { "SKILL.md": bake(`${filler(500)}\n\n## Examples\n\n${filler(50)}`) };
    const root = tempRepo(files, "bake");
    const { status, stdout } = skillpress(["split", root, "--write"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/cannot reach the limits.*Constraints \(line 8, .*standing constraints/s);
    expect(readTree(root)).toEqual(files);
  });

  test.each([
    ["not-a-skill", { "notes.md": LONG }],
    ["unreadable-skill", { "SKILL.md": "---\nname: bake\n" }],
    ["unreadable-skill", { "SKILL.md": Buffer.from(`${LONG}é`, "latin1") }],
    ["output-unwritable", { "SKILL.md": LONG, references: "A file.\n" }],
  ])("refuses with %s, leaving all as it was", async (code, files) => {
    const root = tempRepo(files, "bake");
    const before = readTree(root);
    await expect(splitSkill(root, { write: true })).rejects.toMatchObject({ code });
    expect(readTree(root)).toEqual(before);
  });

  test.skipIf(process.platform === "win32")("does not write through a link out of the skill", async () => {
    const root = tempRepo({ "bake/SKILL.md": LONG });
    mkdirSync(join(root, "elsewhere"));
    symlinkSync("../elsewhere", join(root, "bake/references"));
    await expect(splitSkill(join(root, "bake"), { write: true })).rejects.toMatchObject({ code: "output-unwritable" });
    expect(readTree(join(root, "elsewhere"))).toEqual({});
  });
});

describe("a split that would lose text", () => {
  const PATH = "skills/bake/SKILL.md";
  const onPosix = test.skipIf(process.platform === "win32");
  const config = (text: string): Files => ({ "skillpress.yaml": `name: kit\n${text}\n` });

  async function expectRefusal(root: string, path: string, cause: RegExp) {
    const before = readTree(root);
    expect((await splitSkill(join(root, path))).refusal?.message).toMatch(cause);
    await expect(splitSkill(join(root, path), { write: true })).rejects.toMatchObject({
      code: "unsafe-split",
      message: expect.stringMatching(cause),
    });
    expect(readTree(root)).toEqual(before);
  }

  test.each<[RegExp, Files]>([
    [/references.examples.md would be left out/, { ".gitignore": "references/\n" }],
    [/excluded by the configuration/, config("exclude: [examples.md]")],
    [/marked as generated/, { [PATH]: LONG.replace("# Bake", "<!-- Generated by make. Do not edit. -->\n# Bake") }],
    [/generated from .*\.tmpl/, { [`${PATH}.tmpl`]: LONG, ...config('templates: {files: ["*.tmpl"], suffix: .tmpl}') }],
    [/is a template/, { [PATH]: `${LONG}{{ 1 }}\n`, ...config("templates: {files: [SKILL.md]}") }],
  ])("is refused: %s", (cause, files) =>
    expectRefusal(tempRepo({ [PATH]: LONG, ...config(""), ...files }), PATH, cause),
  );

  test.each<[string, Files]>([
    ["a skill that is ignored whole", { ...config(""), ".gitignore": "skills/\n" }],
    ["a template without tags", config("templates: {files: [SKILL.md]}")],
  ])("is not that of %s", async (_, files) => {
    const root = tempRepo({ [PATH]: LONG, ...files });
    expect((await splitSkill(join(root, PATH))).refusal).toBeUndefined();
    expect((await splitSkill(join(root, PATH), { write: true })).written).toBe(true);
  });

  test("is foretold by the plan, where git alone ignores the references", async () => {
    const cwd = tempRepo({ [PATH]: LONG, ...config("") });
    execFileSync("git", ["init", "-q"], { cwd });
    expect(skillpress(["split", PATH], { cwd }).stdout).toContain("Add --write");
    writeFiles(cwd, { ".git/info/exclude": "references/\n" });
    await expectRefusal(cwd, PATH, /ignored by git/);
    const { status, stdout } = skillpress(["split", PATH], { cwd });
    expect([status, stdout.includes("--write would refuse"), stdout.includes("Add --write")]).toEqual([0, true, false]);
    expect(skillpressJson(["split", PATH], { cwd }).json.refusal.code).toBe("unsafe-split");
  });

  onPosix("is refused from either end of a symlink, until the link sees the references too", async () => {
    const root = tempRepo({ "shared/bake/SKILL.md": LONG, ...config("") });
    mkdirSync(join(root, "skills/bake"), { recursive: true });
    symlinkSync("../../shared/bake/SKILL.md", join(root, PATH));
    await expectRefusal(root, PATH, /is a symlink/);
    await expectRefusal(root, "shared/bake", /skills.bake.SKILL.md is a symlink/);
    symlinkSync("../../shared/bake/references", join(root, "skills/bake/references"));
    await splitSkill(join(root, PATH), { write: true });
    expect(readFileSync(join(root, "skills/bake/references/examples.md"), "utf8")).toContain(filler(500));
  });

  onPosix("is not that of a linked folder", async () => {
    const root = tempRepo({ [PATH]: LONG, ...config("") });
    symlinkSync("skills/bake", join(root, "bake"));
    expect((await splitSkill(join(root, "bake"), { write: true })).written).toBe(true);
  });
});

describe("what moves", () => {
  test("examples before topics, and a subsection where that is enough", async () => {
    const body = `## Ovens\n\n${filler(60)}\n\n## Examples\n\n### Rye\n\n${filler(40)}\n\n### Spelt\n\n${filler(15)}`;
    expect((await split({ "SKILL.md": bake(body) }, 850)).moved).toEqual(["Rye"]);
  });

  test("enough for the line limit", async () => {
    const body = `## Reference\n\n${"- a\n".repeat(100)}\n## Ovens\n\n${"- b\n".repeat(450)}`;
    expect((await split({ "SKILL.md": bake(body) }, 3500)).moved).toEqual(["Reference"]);
  });

  test("a step's detail, but not the flow", async () => {
    const body = `## Workflow\n\n### Step 1: Mix\n\n${filler(60)}\n\n### Step 2: Bake\n\nBake it.`;
    const { tree } = await split({ "SKILL.md": bake(body) });
    expect(tree["SKILL.md"]).toMatch(/### Step 1: Mix\n\nWhen you reach this step, read .*\n\n### Step 2: Bake\n/);
  });

  test.each(["Use $ARGUMENTS.", '<img src="assets/a.png">', "<details>"])("not a section with %s", async (text) => {
    const { status } = await split({ "SKILL.md": bake(`## Examples\n\n${text}\n\n${filler(60)}`) });
    expect(status).toBe("unreachable");
  });

  test("with a Chinese pointer in a Chinese skill", async () => {
    const body = `# 烘焙\n\n## 核心规则\n\n不要烤焦。\n\n## 常见问题\n\n${"面团太干时加一点水。".repeat(80)}\n`;
    const { tree } = await split({ "SKILL.md": skill("bake", { body }) });
    expect(tree["SKILL.md"]).toContain("出错或结果不符合预期时，阅读 [常见问题.md](references/常见问题.md)。");
  });
});

describe("anchors", () => {
  const body = `## Examples\n[ref: #bake-examples]\n\n### Rye\n[ref: #bake-rye]\n\n${filler(40)}\n\n### Spelt\n\n${filler(40)}`;

  test("markers move, and the pointer cites them", async () => {
    const { tree } = await split({ "SKILL.md": bake(body) });
    expect(tree["SKILL.md"]).toContain("It holds `[ref: #bake-examples]`, `[ref: #bake-rye]`.");
    expect(tree["references/examples.md"]).toContain(body);
  });

  test("a marker that a card names stays", async () => {
    const { tree, moved } = await split({ "SKILL.md": bake(body, "index:\n  - anchor: bake-rye") });
    expect(moved).toEqual(["Rye", "Spelt"]);
    expect(tree["SKILL.md"]).toContain("### Rye\n[ref: #bake-rye]\n\nWhen ");
  });

  test("one that another skill links to stays", async () => {
    const other = skill("eat", { body: "See [spelt](../bake/SKILL.md#spelt).\n" });
    const root = tempRepo({ "skills/bake/SKILL.md": bake(body), "skills/eat/SKILL.md": other });
    await splitSkill(join(root, "skills/bake"), { tokenBudget: 300, write: true });
    expect(readTree(root)).toMatchObject({
      "skills/bake/SKILL.md": expect.stringContaining("\n### Spelt\n"),
      "skills/eat/SKILL.md": other,
    });
  });
});

test.each<[string, (text: string) => Buffer]>([
  ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["a BOM", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
])("%s is kept", async (_, encode) => {
  const text = bake(`## Examples\n\n😀 [a](a.md) [b]\n\n${filler(60)}\n\n## Ovens\n\n[b]: b.md`);
  const [clean, { root }] = [await split({ "SKILL.md": text }), await split({ "SKILL.md": encode(text) })];
  for (const path of ["SKILL.md", "references/examples.md"]) {
    expect(readFileSync(join(root, path))).toEqual(encode(clean.tree[path] as string));
  }
});

test("any skill keeps its blocks, its constraints and the targets of its links", { timeout: 120_000 }, async () => {
  const anchor = fc.constantFrom("examples", "examples-1", "rye", "rye-1", "rye-2", "面包", "constraints", "bake");
  const inline = fc.oneof(
    anchor.map((name) => `[see](#${name})`),
    anchor.map((name) => `[see](SKILL.md#${name})`),
    fc.constantFrom(
      ...["[a](references/old.md)", "[a](./references/old.md#old)", '![a [b] c](assets/a.png "A")', "[`](`](assets)"],
      ...["[![a](assets/a.png)](<assets/a b.txt>)", "[one]", "![x][two]", "note[^n]", "`[a](assets/a.png)`", "😀 面"],
    ),
  );
  const text = fc.array(inline, { minLength: 1, maxLength: 3 }).map((words) => `Then ${words.join(" ")}`);
  const block = fc.oneof(
    text,
    text.map((words) => `> - ${words}\n>   ${words}`),
    text.map((words) => `| a | b |\n|---|---|\n| x \\| y | ${words} |`),
    text.map((words) => `\`\`\`\n## Rye\n${words}\n\`\`\``),
    fc.constantFrom("[one]: assets/a.png", "[one]: #rye", "[two]:\n  <assets/a b.txt>", "***"),
    fc.constant("[^n]: See [one] and [this](references/old.md)."),
  );
  const heading = fc.constantFrom("## Examples", "### Rye", "## Rye", "#### Examples", "### 面包", "Ovens\n-----");
  const section = fc
    .tuple(heading, fc.integer({ min: 0, max: 40 }), fc.array(block, { maxLength: 4 }))
    .map(([title, size, blocks]) => [title, filler(size), ...blocks].filter(Boolean).join("\n\n"));
  const sections = fc.array(section, { minLength: 3, maxLength: 8 });
  let splits = 0;
  await fc.assert(
    fc.asyncProperty(sections, anchor, fc.integer({ min: 400, max: 1000 }), async (parts, name, budget) => {
      const files = {
        "SKILL.md": bake(parts.join("\n\n")),
        "references/old.md": `# Old\n\nSee [this](../SKILL.md#${name}).\n`,
        "assets/a.png": "",
        "assets/a b.txt": "",
      };
      const { tree, status, root } = await split(files, budget);
      if (status !== "split") return void expect(tree).toEqual(files);
      splits++;
      expect(damagedBlocks(files, tree)).toEqual([]);
      expect(tree["SKILL.md"]).toContain(bake("").trim());
      expect((await splitSkill(root, { tokenBudget: budget })).status).toBe("within-budget");
    }),
    { seed: 7, numRuns: 80 },
  );
  expect(splits).toBeGreaterThan(25);
});

test("a diagram of the flow moves before the steps that it repeats", async () => {
  const diagram = `## The Process\n\n\`\`\`mermaid\n${"mix --> rest\n".repeat(60)}\`\`\``;
  const steps = `## The Loop\n\n### 1. Mix\n\n${filler(10)}\n\n### 2. Rest\n\n${filler(10)}`;
  expect((await split({ "SKILL.md": bake(`${diagram}\n\n${steps}`) }, 350)).moved).toEqual(["The Process"]);
});
