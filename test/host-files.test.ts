import { join } from "node:path";
import { compile } from "@skillpress/compiler/compile";
import type { Atom } from "@skillpress/model/atom";
import { check } from "@skillpress/rules/check";
import { globMatcher } from "@skillpress/runtime/activate/globs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Files, skill, tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const file = (yaml: string, body = "Keep it short."): string => `---\n${yaml}\n---\n\n${body}\n`;
const agent = (yaml = ""): string => file(`name: reviewer\ndescription: Reviews changes.\n${yaml}`);
const SKILL = { "skills/deploy/SKILL.md": skill("deploy") };

async function build(files: Files): Promise<{ atoms: Record<string, Atom>; findings: string[] }> {
  const { manifest, diagnostics, ok } = await compile({ files, name: "t" });
  expect(ok, JSON.stringify(diagnostics)).toBe(true);
  const whole = (manifest?.atoms ?? []).filter(({ role }) => role !== "section");
  return {
    atoms: Object.fromEntries(whole.map((atom) => [atom.source.path, atom])),
    findings: diagnostics.filter(({ severity }) => severity !== "note").map(({ rule }) => rule),
  };
}

describe("rules and prompts", () => {
  const globs = (...written: string[]) => ({ globs: written });
  test.each([
    [".cursor/rules/a.mdc", "description: Use: always\nglobs: *.ts,**/*.{js,jsx}", globs("*.ts", "**/*.{js,jsx}")],
    [".cursor/rules/a.mdc", "globs: [**/*.{py,pyi}, src/*.rb]", globs("**/*.{py,pyi}", "src/*.rb")],
    [".cursor/rules/a.mdc", 'globs: "*.ts", "*.go"', globs("*.ts", "*.go")],
    [".cursor/rules/a.mdc", "globs:\n  - **/*.ts\n  - !dist/**", globs("**/*.ts", "!dist/**")],
    [".cursor/rules/a.mdc", "globs: *.ts\nalwaysApply: true", { always: true }],
    [".cursor/rules/a.mdc", "description: When asked.\nglobs:\nalwaysApply: false", undefined],
    ["docs/a.instructions.md", "applyTo: '**/*.py, docs/**'", globs("**/*.py", "docs/**")],
    ["docs/a.instructions.md", "description: When asked.", undefined],
    [".claude/rules/api/a.md", "paths: [src/api/**]", globs("src/api/**")],
    [".claude/rules/a.md", "description: Always.", { always: true }],
    ["rules/a.md", "paths: src/**", globs("src/**")],
  ])("%s with %j", async (path, yaml, triggers) => {
    for (const text of [file(yaml), file(yaml).replaceAll("\n", "\r\n")]) {
      const { atoms, findings } = await build({ ...SKILL, [path]: text });
      expect(atoms[path]).toMatchObject({ id: "@t/rule-a", role: "document", kind: "rule", host_rule: true });
      expect(atoms[path]?.triggers).toEqual(triggers);
      expect(findings).toEqual([]);
    }
  });

  test("a prompt is a command, and a skill's own templates are neither", async () => {
    const { atoms } = await build({
      ...SKILL,
      ".github/prompts/ship.prompt.md": file("description: Ships."),
      "skills/deploy/rules/a.md": file("paths: src/**"),
      "skills/deploy/assets/b.instructions.md": file("applyTo: '**'"),
      "docs/rules/no-eval.md": "# A lint rule\n",
    });
    expect(atoms[".github/prompts/ship.prompt.md"]).toMatchObject({
      id: "@t/command-ship",
      role: "command",
      name: "ship",
    });
    expect(Object.values(atoms).filter((atom) => atom.host_rule)).toEqual([]);
  });

  test("a fault in one fails no build, and frontmatter that cannot be read does not make a rule always load", async () => {
    const { atoms, findings } = await build({
      ...SKILL,
      ".cursor/rules/latin.mdc": Buffer.from("Caf\xe9 au lait\n", "latin1"),
      ".cursor/rules/loose.mdc": file("description: One line\nand another\nglobs: *.ts"),
      ".claude/rules/broken.md": file('paths: ["src/**'),
    });
    expect(findings).toEqual(["frontmatter/invalid-yaml", "input/invalid-encoding", "frontmatter/invalid-yaml"]);
    expect(atoms[".cursor/rules/loose.mdc"]?.triggers).toEqual({ globs: ["*.ts"] });
    expect(atoms[".cursor/rules/latin.mdc"]).toBeUndefined();
    expect(atoms[".claude/rules/broken.md"]).toMatchObject({ host_rule: true });
    expect(atoms[".claude/rules/broken.md"]?.triggers).toBeUndefined();
  });

  test("activate loads a rule for a path in the request or a file in the workspace", () => {
    const root = tempRepo({
      ".cursor/rules/python.mdc": file("globs: *.py"),
      ".cursor/rules/go.mdc": file("globs: *.go"),
      ".cursor/rules/js.mdc": file("globs: *.js"),
      ".cursor/rules/asked.mdc": file("description: When asked."),
      "all.instructions.md": file('applyTo: "**"'),
      ".claude/rules/api.md": file("paths: [src/api/**]"),
      ...SKILL,
    });
    expect(skillpress(["build", root, "--name", "t"]).status).toBe(0);
    const workspace = tempRepo({ "app/main.py": "", "built/x.go": "", ".gitignore": "built/\n" }, "shop");
    const request = "Port `src/api/user.rb:12` to Node.js.";
    const { json } = skillpressJson([
      "activate",
      "--dir",
      join(root, "dist"),
      "--workspace",
      workspace,
      "--request",
      request,
    ]);
    expect(json.load.map(({ id, reason }: Record<string, string>) => `${id}: ${reason}`)).toEqual([
      "@t/rule-all: applies to every file",
      "@t/rule-api: request names src/api/user.rb",
      "@t/rule-python: workspace has app/main.py",
    ]);
    expect(json.warnings).toEqual([]);
  });

  test.each([
    [["*.ts"], "src/a.ts", "src/a.tsx"],
    [["./src/*.ts"], "src/a.ts", "lib/src/a.ts"],
    [["**.py"], "a/b.py", "a/b.pyc"],
    [["src/"], "src/a/b.c", "srcs/a.c"],
    [["**/*.yml"], ".github/ci.yml", "ci.yaml"],
    [["src/**", "!*.test.ts"], "src/a.ts", "src/a.test.ts"],
  ])("%j matches %s, and not %s", (written, inside, outside) => {
    expect([inside, outside].map(globMatcher(written))).toEqual([true, false]);
  });
});

describe("ids", () => {
  const PLAIN = {
    "skills/rule-style/SKILL.md": skill("rule-style"),
    "skills/deploy/SKILL.md": skill("deploy"),
    "plugins/ops/skills/lint/SKILL.md": skill("lint"),
    "plugins/ops/agents/reviewer.md": agent(),
    "deep/er/.claude/commands/ship.md": file("description: Ships."),
    "notes/rule-api.md": file("kind: fact\ndescription: A fact.\nstatement: It is so."),
  };
  const OF_HOSTS = {
    ".cursor/rules/style.mdc": file("globs: *.ts"),
    ".claude/rules/style.md": "Be brief.\n",
    "api.instructions.md": file("applyTo: src/**"),
    "ship.prompt.md": file("description: Ships."),
    ".cursor/agents/reviewer.md": agent(),
    ".cursor/commands/ship.md": "Ship it.\n",
    "plugins/ops/.cursor-plugin/plugin.json": '{"name": "operations"}',
    "plugins/ops/gemini-extension.json": '{"name": "operations"}',
    "plugins/ops/rules/style.md": "Be brief.\n",
  };

  test("no mix of hosts' files moves another file's id", async () => {
    const idsOf = async (files: Files): Promise<Record<string, string>> =>
      Object.fromEntries(Object.entries((await build(files)).atoms).map(([path, { id }]) => [path, id]));
    const before = await idsOf(PLAIN);
    const holds = fc.asyncProperty(fc.subarray(Object.entries(OF_HOSTS)), async (added) => {
      const after = await idsOf({ ...PLAIN, ...Object.fromEntries(added) });
      expect(after).toMatchObject(before);
      for (const [path] of added) if (!path.endsWith(".json")) expect(after[path], path).toBeDefined();
    });
    await fc.assert(holds, { seed: 1, numRuns: 25 });
  });

  test("in a repo with no skill, all Markdown keeps a document's id", async () => {
    const { atoms } = await build({
      "README.md": "# Ours\n",
      ".claude/rules/a.md": "Be brief.\n",
      ".cursor/agents/r.md": agent(),
    });
    expect(Object.values(atoms).map(({ id, role }) => `${id} ${role}`)).toEqual([
      "@t/claude-rules-a document",
      "@t/cursor-agents-r agent",
      "@t/readme document",
    ]);
    expect(atoms[".claude/rules/a.md"]?.triggers).toEqual({ always: true });
  });

  test("a name that two hosts share still means one command", () => {
    const root = tempRepo({
      ...SKILL,
      ".claude/commands/ship.md": "Ship by sea.\n",
      ".github/prompts/ship.prompt.md": "Ship by air.\n",
    });
    skillpress(["build", root, "--name", "t"]);
    expect(skillpress(["show", "ship", "--dir", join(root, "dist")]).stdout).toContain("Ship by sea.");
  });
});

describe("a file's own host", () => {
  const rulesOf = async (files: Files): Promise<string[]> =>
    (await check({ files, targets: ["claude-code"] })).diagnostics.map(({ rule }) => rule);

  test("the same agent is right for Cursor, odd for Claude Code, and refused by Gemini CLI", async () => {
    const plugin = (manifest: string): Files => ({
      [`ops/${manifest}`]: '{"name": "ops", "version": "1.0.0", "description": "Operations."}',
      "ops/agents/reviewer.md": agent("readonly: true"),
    });
    expect(await rulesOf(plugin(".cursor-plugin/plugin.json"))).toEqual([]);
    expect(await rulesOf(plugin(".claude-plugin/plugin.json"))).toEqual(["agent/unknown-key"]);
    expect(await rulesOf(plugin("gemini-extension.json"))).toEqual(["agent/refused-by-host"]);
  });

  test("Claude Code's rules leave another host's commands alone", async () => {
    expect(await rulesOf({ ".claude/commands/ship.md": "It costs $0.01.\n" })).toEqual(["host/accidental-argument"]);
    expect(await rulesOf({ ".cursor/commands/ship.md": "It costs $0.01.\n" })).toEqual([]);
  });

  test("one file, named on its own, is still known as its host's", () => {
    const root = tempRepo({ ".cursor/agents/reviewer.md": agent("readonly: mostly") });
    const { json } = skillpressJson(["check", join(root, ".cursor/agents/reviewer.md")]);
    expect(json.diagnostics).toMatchObject([
      { rule: "agent/invalid-value", message: expect.stringContaining("Cursor") },
    ]);
  });
});
