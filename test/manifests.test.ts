import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "@skillpress/compiler/compile";
import { check } from "@skillpress/rules/check";
import { anyFile, skillFile } from "@skillpress/rules/example-files";
import {
  hookFile,
  hostFile,
  jsonFile,
  marketplaceFile,
  pluginFile,
  serverFile,
} from "@skillpress/rules/manifests/examples";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CORPORA } from "./support/corpora.ts";

const FAMILIES = ["manifest", "hook", "mcp"];
const PLUGIN = ".claude-plugin/plugin.json";
const places = ({ diagnostics }) => diagnostics.map(({ rule, file, line }) => `${rule} ${file}:${line}`);

describe("checking manifests", () => {
  const text = '{\n  "name": "ops",\n  "author": "Ada",\n  "skills": [\n    "skills"\n  ]\n}\n';

  it.each(["\n", "\r\n"])("reports at the value's line, and mends nothing else, with %j", async (end) => {
    const files = { ...skillFile(), [PLUGIN]: text.replaceAll("\n", end) };
    expect(places(await check({ files }))).toEqual([
      `manifest/invalid-value ${PLUGIN}:3`,
      `manifest/invalid-path ${PLUGIN}:5`,
    ]);
    const { fixed, diagnostics } = await check({ files, fix: true });
    const mended = files[PLUGIN].replace('"Ada"', '{ "name": "Ada" }').replace('    "skills"', '    "./skills"');
    expect([String(fixed.get(PLUGIN)), diagnostics]).toEqual([mended, []]);
  });

  it("reports broken JSON once, and still builds", async () => {
    const files = { ...skillFile(), [PLUGIN]: '{\n  "name": "ops",\n  "version": one\n}\n' };
    expect(places(await check({ files }))).toEqual([`manifest/invalid-json ${PLUGIN}:3`]);
    expect((await compile({ files })).ok).toBe(true);
  });

  it("takes any JSON anywhere in a manifest, and its fixes leave JSON", async () => {
    const keys = "name source plugins hooks Stop command type mcpServers args url author skills agents constructor";
    const leaf = fc.constantFrom("", ".", "./", "skills", "../x", "command", "a\\b", "部署 $&", 1, true, null);
    const { value, record } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 5 }, leaf, fc.array(tie("value"), { maxLength: 2 }), tie("record")),
      record: fc.dictionary(fc.constantFrom(...keys.split(" ")), tie("value"), { maxKeys: 4 }),
    }));
    const property = fc.asyncProperty(record, value, async (data, inner) => {
      const files = {
        ...skillFile(),
        ...pluginFile(data),
        ...marketplaceFile(data),
        ...hostFile("codex", data),
        ...hostFile("cursor", data),
        ...jsonFile("plugin.json", data),
        ...jsonFile("gemini-extension.json", data),
        ...hookFile(inner, data),
        ...serverFile(data),
      };
      const { fixed, summary } = await check({ files, rules: FAMILIES, fix: true });
      for (const bytes of fixed.values()) JSON.parse(String(bytes));
      expect(summary.fixable).toBe(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  const faults = join(CORPORA, "../expected/faults.jsonl");
  it.skipIf(!existsSync(faults))("finds the manifests' faults from public reports", async () => {
    const rows = readFileSync(faults, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    for (const { files, target, file } of rows) {
      const { diagnostics } = await check({ files, targets: [target], rules: FAMILIES });
      expect(diagnostics.map((found) => found.file)).toEqual(file.endsWith(".json") ? [file] : []);
    }
  });
});

describe("the paths that manifests give", () => {
  const agent = (path, name = "reviewer") => anyFile(path, `name: ${name}\ndescription: Reviews changes.`);
  const atoms = async (files) => {
    const { ok, manifest } = await compile({ files, name: "ops" });
    expect(ok).toBe(true);
    return Object.fromEntries(manifest.atoms.map(({ id, role, source }) => [source.path, `${role} ${id}`]));
  };

  it("make agents and commands of files, folders, globs and named sources", async () => {
    const files = {
      ...skillFile(),
      ...pluginFile({ agents: ["./team/reviewer.md"], commands: { go: { source: "./go.md" } } }),
      ...hostFile("cursor", { agents: "crew/*.md", commands: "./prompts/" }),
      ...marketplaceFile({ source: "./tools/lint" }),
      ...agent("team/reviewer.md"),
      ...agent("team/unnamed.md", "unnamed"),
      ...agent("crew/cook.md", "cook"),
      ...agent("tools/lint/agents/linter.md", "linter"),
      "go.md": "Go.\n",
      "prompts/git/commit.md": "Commit.\n",
      "prompts/README.md": "For people.\n",
    };
    expect(await atoms(files)).toEqual({
      "skills/deploy/SKILL.md": "skill @ops/deploy",
      "team/reviewer.md": "agent @ops/agent-reviewer",
      "crew/cook.md": "agent @ops/agent-cook",
      "tools/lint/agents/linter.md": "agent @ops/agent-linter",
      "go.md": "command @ops/command-go",
      "prompts/git/commit.md": "command @ops/command-git-commit",
    });
  });

  it("take no id from a file that had it", async () => {
    const files = { ...agent("agents/old/reviewer.md"), ...agent("team/reviewer.md") };
    expect(await atoms({ ...files, ...pluginFile({ agents: "./team/reviewer.md" }) })).toEqual({
      "agents/old/reviewer.md": "agent @ops/agent-reviewer",
      "team/reviewer.md": "agent @ops/agent-team-reviewer",
    });
  });

  it("keep every id in a repo that is otherwise all documents", async () => {
    const files = { ...agent("team/reviewer.md"), "guide.md": "# Guide\n\nText.\n" };
    const before = await atoms({ ...files, ...pluginFile() });
    expect(await atoms({ ...files, ...pluginFile({ agents: "./team/reviewer.md" }) })).toEqual({
      ...before,
      "team/reviewer.md": before["team/reviewer.md"].replace("document", "agent"),
    });
  });

  it("reach into a skill only if they lead there", async () => {
    const files = { ...skillFile(), ...agent("skills/deploy/team/a.md"), "skills/deploy/notes.md": "Text.\n" };
    expect(
      await atoms({ ...files, ...pluginFile({ commands: "./skills", agents: "./skills/deploy/team/a.md" }) }),
    ).toEqual({
      "skills/deploy/SKILL.md": "skill @ops/deploy",
      "skills/deploy/notes.md": "document @ops/deploy--notes",
      "skills/deploy/team/a.md": "agent @ops/deploy--team-a",
    });
  });

  it("fail no build", async () => {
    const files = {
      ...skillFile(),
      ...pluginFile({ agents: "./team/a.md" }),
      ...anyFile("team/a.md", "name: a\nname: b"),
    };
    expect(Object.keys(await atoms(files))).toContain("team/a.md");
  });
});

describe("frontmatter schemas", () => {
  const config = `schemas:
  "rules/[!_]*.md":
    required: [title]
    additionalProperties: false
    properties:
      title: { type: string, maxLength: 10 }
      impact: { type: string, enum: [HIGH, LOW] }
      order: { type: integer, minimum: 1 }
      since: { type: string, pattern: '^1\\.10$' }
      tags: { items: { anyOf: [{ type: boolean }, { const: 2 }] } }
`;
  const found = async (yaml) => {
    const files = { "skillpress.yaml": config, ...anyFile("rules/a.md", yaml), "rules/_template.md": "Text.\n" };
    const { diagnostics } = await check({ files, rules: ["frontmatter"] });
    return diagnostics.map(({ line, message }) => `${line} ${message}`);
  };

  it("take a number as a number or as the text that was typed", async () => {
    expect(await found("title: 2024\norder: 3\nsince: 1.10\ntags: [2]")).toEqual([]);
  });

  it("report each fault once, at its key", async () => {
    expect(await found('impact: high\norder: "3"\ntags:\n  - true\n  - x\nowner: Ada')).toEqual([
      '1 The frontmatter has no "title".',
      '2 "impact" is "high", but must be "HIGH" or "LOW".',
      '3 "order" is "3", but must be of type "integer".',
      '6 "tags.1" is "x", but must fit one of the forms under "anyOf".',
      '7 "owner" is not allowed.',
    ]);
    expect(await found("title: A title too long\norder: 0")).toEqual([
      expect.stringMatching(/^2 "title" .* breaks "maxLength"/),
      expect.stringMatching(/^3 "order" is 0, which breaks "minimum"/),
    ]);
  });

  it("report a slip in a schema's own file at its line", async () => {
    const files = {
      "skillpress.yaml": 'schemas:\n  "*.md": rule.yaml\n',
      "rule.yaml": "properties:\n  title:\n    minLenght: 3\n",
      "a.md": "Text.\n",
    };
    expect(places(await check({ files, rules: ["frontmatter"] }))).toEqual(["frontmatter/invalid-schema rule.yaml:3"]);
  });
});
