import { cpSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { generate } from "../packages/cli/src/api/generate.ts";
import { sha256 } from "../packages/model/src/hash.ts";
import { examplePath } from "./support/corpora.ts";
import { readTree, tempRepo, writeFiles } from "./support/repo.ts";
import { type Json, skillpress, skillpressJson } from "./support/run.ts";

const read = (root: string, path: string) => readFileSync(join(root, path), "utf8");
const replaceIn = (root: string, path: string, from: string | RegExp, to: string) =>
  writeFiles(root, { [path]: read(root, path).replace(from, to) });

function copy(from = examplePath("hosts"), name = "repo"): string {
  const root = tempRepo({}, name);
  const isLeftBehind = (path: string) => from === examplePath("hosts") && /^(?:generated|dist)$/.test(basename(path));
  cpSync(from, root, { recursive: true, filter: (path) => !isLeftBehind(path) });
  return root;
}

function hashes(root: string): string[] {
  return (readdirSync(root, { recursive: true }) as string[])
    .filter((path) => statSync(join(root, path)).isFile())
    .map((path) => `${path} ${sha256(readFileSync(join(root, path)))}`)
    .sort();
}

let done = "";
let result: Json;

beforeAll(() => {
  done = copy();
  result = skillpressJson(["generate", done]).json;
});

test("what the example commits is up to date, and passes a strict check", () => {
  const cwd = copy();
  expect(skillpressJson(["generate", "--check"], { cwd }).json).toMatchObject({ ok: true, summary: { files: 3 } });
  expect(skillpressJson(["check", "--strict", "--target", "claude-code"], { cwd: done }).json.diagnostics).toEqual([]);
});

test("each host gets the template, the agent, the command, the rule, the hook and the server in its own terms", () => {
  const files = readTree(join(done, "generated"));
  const expected = {
    "claude-code/skills/sow-seeds/SKILL.md": /Use AskUserQuestion.*CLAUDE\.md/s,
    "gemini/skills/sow-seeds/SKILL.md": /Ask the user.*GEMINI\.md/s,
    "codex/skills/sow-seeds/SKILL.md": /Ask the user.*AGENTS\.md/s,
    "codex/skills/clear-bed/agents/openai.yaml": /allow_implicit_invocation: false/,
    "cursor/agents/rotation-checker.md": /readonly: true/,
    "gemini/commands/log-harvest.toml": /\{\{args\}\}/,
    "copilot/.github/instructions/bed-records.instructions.md": /applyTo: .*beds/,
    "gemini/hooks/hooks.json": /extensionPath.*season\.mjs.*5000/s,
    "gemini/scripts/season.mjs": /SessionStart/,
    "opencode/opencode.json": /frost-server\.mjs/,
  };
  for (const [path, text] of Object.entries(expected)) expect(files[path], path).toMatch(text);
  expect(Object.keys(files).filter((path) => /templates|schemas/.test(path))).toEqual([]);
  expect(result.diagnostics).toContainEqual(
    expect.objectContaining({ rule: "package/loosened-restriction", file: "agents/rotation-checker.md", line: 4 }),
  );
});

test("the long skill ships split for every host, with every line", () => {
  expect(result.packages).toHaveLength(7);
  for (const { lean } of result.packages) expect(lean[0].tokens_after).toBeLessThan(lean[0].tokens_before / 2);
  const shipped = Object.values(readTree(join(done, "generated/codex/skills/diagnose-plant"))).join("\n");
  const lines = read(done, "skills/diagnose-plant/SKILL.md").split("\n");
  expect(lines.filter((line) => !shipped.includes(line.replace(/^#+ /, "")))).toEqual([]);
});

test("every run gives the same bytes: from nothing, elsewhere, in another zone and locale, and from the API", async () => {
  const fresh = () => {
    const root = copy(undefined, "another name");
    for (const path of ["llms.txt", ".skillpress-generated.json"]) rmSync(join(root, path));
    replaceIn(root, "README.md", /(?<=BEGIN skills -->\n).*(?=<!-- END)/s, "");
    return root;
  };
  const [spawned, called] = [fresh(), fresh()];
  skillpress(["generate"], { cwd: spawned, env: { TZ: "Pacific/Auckland", LC_ALL: "tr_TR.UTF-8" } });
  await generate({ root: called });
  expect(hashes(spawned)).toEqual(hashes(done));
  expect(hashes(called)).toEqual(hashes(done));
  expect((await generate({ root: called })).changes).toEqual([]);
});

test("a new version and description reach every file, and the rest of the README stays its author's", () => {
  const cwd = copy(done);
  replaceIn(cwd, "skillpress.yaml", "1.0.0", "1.1.0");
  replaceIn(cwd, "skills/clear-bed/SKILL.md", "Closes", "Ends");
  replaceIn(cwd, "README.md", "# hosts", "# My plot");
  const stale = skillpressJson(["generate", "--check"], { cwd }).json.changes.map(({ path }) => path);
  expect(stale).toEqual(expect.arrayContaining(["README.md", "llms.txt", "generated/gemini/gemini-extension.json"]));
  expect(skillpress(["generate"], { cwd }).status).toBe(0);
  expect(read(cwd, "README.md")).toMatch(/^# My plot.*\| Ends a bed's/s);
  expect(
    Object.entries(readTree(cwd)).filter(([path, text]) => path.endsWith(".json") && text.includes("1.0.0")),
  ).toEqual([]);
});

test("an edit inside the README's region is not overwritten", () => {
  const cwd = copy(done);
  replaceIn(cwd, "README.md", "| autumn |", "| October |");
  expect(skillpressJson(["generate"], { cwd }).json.error).toMatchObject({
    code: "output-clash",
    paths: ["README.md"],
  });
  expect(read(cwd, "README.md")).toContain("| October |");
});

test("the schema's finding on a generated file is at the source's line", () => {
  const cwd = copy(done);
  replaceIn(cwd, "skills/sow-seeds/SKILL.md", "spring", "May");
  const { diagnostics } = skillpressJson(["check", "generated/codex/skills/sow-seeds/SKILL.md"], { cwd }).json;
  expect(diagnostics).toMatchObject([{ severity: "error", file: "skills/sow-seeds/SKILL.md", line: 5 }]);
});
