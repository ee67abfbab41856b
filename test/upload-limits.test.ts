import { check } from "@skillpress/rules/check";
import { uploadFaults } from "@skillpress/rules/skills/bundle-limits";
import { expect, test } from "vitest";
import { packedRepo } from "./support/release.ts";
import { type Files, skill } from "./support/repo.ts";

const MEGABYTE = 2 ** 20;

function skillWith(name: string, files: Files = {}): Files {
  const all = Object.entries({ "SKILL.md": skill(name), ...files });
  return Object.fromEntries(all.map(([path, content]) => [`skills/${name}/${path}`, content]));
}

const assets = (count: number): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`assets/${index}.txt`, "x"]));

async function errors(files: Files): Promise<string[]> {
  const { diagnostics } = await check({ files, targets: ["claude-upload"] });
  return diagnostics.filter(({ severity }) => severity === "error").map(({ file, rule }) => `${file} ${rule}`);
}

test("check and pack agree on what claude.ai refuses", async () => {
  const files = {
    ...skillWith("claude-notes"),
    ...skillWith("déployer"),
    ...skillWith("full", assets(199)),
    ...skillWith("many", assets(200)),
    ...skillWith("plugin", { ".claude-plugin/plugin.json": '{"name": "plugin"}' }),
  };
  expect(await errors(files)).toEqual([
    "skills/claude-notes/SKILL.md host/reserved-name",
    "skills/déployer/SKILL.md skill/invalid-name",
    "skills/many/SKILL.md host/bundle-too-large",
    "skills/plugin/SKILL.md host/rejected-file",
  ]);
  const { skills, diagnostics } = packedRepo(files).report;
  expect(skills.filter(({ uploadable }) => uploadable).map(({ name }) => name)).toEqual(["full"]);
  expect(diagnostics.filter(({ message }) => message.includes("will not upload"))).toHaveLength(4);
});

test.each<[string, Files]>([
  ["claude in its name", skillWith("claude-notes")],
  ["anthropic in its name", skillWith("ask-anthropic")],
  ["an accent in its name", skillWith("déployer")],
  ["201 files", skillWith("many", assets(200))],
  ["over 30 MB", skillWith("big", { "a.bin": new Uint8Array(30 * MEGABYTE) })],
  ["a plugin manifest", skillWith("plugin", { ".claude-plugin/plugin.json": '{"name": "plugin"}' })],
])("a zip with %s is not uploadable", (_, files) => {
  expect(packedRepo(files).report.skills).toMatchObject([{ uploadable: false }]);
});

test("pack does not advise removing a key that a host reads", () => {
  const { report } = packedRepo({ "skills/ship/SKILL.md": skill("ship", { frontmatter: "argument-hint: env" }) });
  expect(report.diagnostics.map(({ hint }) => hint)).toEqual([expect.stringMatching(/^Keep it for Claude Code/)]);
});

test("the size is that of the files unpacked", async () => {
  const sized = (megabytes: number): Files => skillWith("big", { "a.bin": new Uint8Array(megabytes * MEGABYTE) });
  expect(await errors(sized(29))).toEqual([]);
  expect(await errors(sized(30))).toEqual(["skills/big/SKILL.md host/bundle-too-large"]);
});

test("a zip holds one SKILL.md", () => {
  const entry = { content: new Uint8Array() };
  expect(uploadFaults(Object.entries({ "SKILL.md": entry, "demo/SKILL.md": entry }))).toMatchObject([
    { rule: "host/rejected-file", message: expect.stringContaining("demo/SKILL.md") },
  ]);
});
