import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readTree, tempRepo } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";

const GREEN = /```markdown\n(.*?)```/s.exec(readFileSync(join(PROJECT_ROOT, "docs/audit.md"), "utf8"))[1];
const CHINESE = "---\nname: deploy\ndescription: 发布新版本\n---\n\n# 发布\n\n先打标签，再推送到远端仓库。\n";
const PATH = "skills/deploy/SKILL.md";

const repoOf = (text, more = {}) => tempRepo({ [PATH]: text, ...more });
const audit = (root, ...flags) => skillpressJson(["audit", "skills/deploy", ...flags], { cwd: root });
const rulesOf = ({ json }) => json.diagnostics.map(({ rule }) => rule);

it("finds the manual's example green, by folder, file or repo, and changes nothing", () => {
  const root = repoOf(GREEN);
  for (const path of ["skills/deploy", PATH, "."]) {
    const { status, json } = skillpressJson(["audit", path], { cwd: root });
    expect([status, json.verdict, json.diagnostics]).toEqual([0, "green", []]);
    expect(json.skills[0].sections.map(({ kind }) => kind)).toEqual([
      "frontmatter",
      "introduction",
      "constraints",
      "flow",
    ]);
  }
  expect(readTree(root)).toEqual({ [PATH]: GREEN });
});

it("is red over the budget, and green with a note near it", () => {
  const root = repoOf(GREEN);
  const { tokens } = audit(root).json.skills[0];
  const [near, over] = [tokens, tokens - 1].map((budget) => audit(root, "--token-budget", `${budget}`));
  expect([near.status, near.json.verdict, rulesOf(near)]).toEqual([0, "green", ["audit/near-budget"]]);
  expect([over.status, over.json.verdict, over.json.diagnostics[0].priority]).toEqual([1, "red", "blocker"]);
});

it("leaves a skill green for its style, and for its size until the body is well past the specification's advice", () => {
  const plain = "---\nname: deploy\ndescription: Use when asked to deploy.\n---\n\n## Workflow\n\n";
  const root = repoOf(`${plain}${"1. Never skip this.\n".repeat(6)}\n${"Ship it. ".repeat(1300)}\n`);
  const result = audit(root);
  expect(rulesOf(result)).toEqual(expect.arrayContaining(["audit/over-budget", "audit/too-many-steps"]));
  expect(result.json.verdict).toBe("green");
  expect(audit(root, "--token-budget", "3500").json.verdict).toBe("red");
  expect(audit(repoOf(`${plain}${"Ship it. ".repeat(1900)}\n`)).json.verdict).toBe("red");
});

it.for([
  ["CRLF", GREEN.replaceAll("\n", "\r\n"), "green", []],
  ["UTF-16", Buffer.from(`\ufeff${GREEN}`, "utf16le"), "amber", ["input/utf-16"]],
  ["Latin-1", Buffer.from(`${GREEN}café\n`, "latin1"), "red", ["input/invalid-encoding"]],
  ["broken YAML", GREEN.replace("name: deploy", "name: a\n  b: [\n}"), "red", ["audit/unreadable-frontmatter"]],
  ["an empty file", "", "red", ["audit/missing-description", "audit/missing-name"]],
])("judges %s", ([, text, verdict, rules]) => {
  const result = audit(repoOf(text));
  expect([result.json.verdict, rulesOf(result)]).toEqual([verdict, rules]);
});

it("refuses what is not a skill, and an unknown platform", () => {
  const cwd = repoOf(GREEN, { "docs/notes.md": "# Notes\n" });
  for (const path of ["docs", "docs/notes.md"])
    expect(skillpressJson(["audit", path], { cwd }).json.error.code).toBe("not-a-skill");
  expect(audit(cwd, "--platform", "claud").status).toBe(2);
});

it("audits a skill that its repo ignores", () => {
  expect(audit(repoOf(GREEN, { ".gitignore": "skills/\n", "skillpress.yaml": "{}\n" })).json.verdict).toBe("green");
});

it("audits a draft that is asked for by name", () => {
  const { json } = audit(repoOf(GREEN.replace("name: deploy", "name: deploy\ndraft: true")));
  expect([json.verdict, json.skills[0].name]).toEqual(["green", "deploy"]);
});

it("compares one skill with its siblings, and reports on it alone", () => {
  const result = audit(repoOf(GREEN, { "skills/ship/SKILL.md": GREEN.replace("name: deploy", "name: ship") }));
  expect([result.status, result.json.verdict, rulesOf(result)]).toEqual([1, "amber", ["audit/similar-description"]]);
});

it("lets a platform's rule take the place of the milder one", () => {
  const root = tempRepo({ "SKILL.md": GREEN.replace("name: deploy", "name: Ship\nmodel: opus") }, "deploy");
  const [plain, upload] = [[], ["--platform", "claude-upload"]].map((flags) =>
    skillpressJson(["audit", root, ...flags]),
  );
  expect([plain.json.verdict, ...rulesOf(plain)]).toEqual(["amber", "audit/invalid-name", "skill/name-mismatch"]);
  expect([upload.json.verdict, ...rulesOf(upload)]).toEqual([
    "red",
    "skill/invalid-name",
    "skill/name-mismatch",
    "host/rejected-key",
  ]);
});

it("speaks the skill's language unless told otherwise", () => {
  const root = repoOf(CHINESE);
  const { diagnostics } = audit(root, "--platform", "clawhub", "--readme").json;
  expect(diagnostics.map(({ criterion }) => criterion)).toEqual(
    expect.arrayContaining(["trigger", "platform", "readme"]),
  );
  for (const { message, hint } of diagnostics) for (const text of [message, hint]) expect(text).toMatch(/\p{sc=Han}/u);
  expect(skillpress(["audit", root]).stdout).toContain("结论：黄灯");
  expect(skillpress(["audit", root, "--lang", "en"]).stdout).toContain("Verdict: amber");
});

it("never overwrites a report, and keeps a skill's name out of its path", () => {
  const root = repoOf(CHINESE.replace("name: deploy", "name: ../<b>"), { "skillmd_audit_b.md": "Mine.\n" });
  expect(audit(root, "--report").json.report).toBe("skillmd_audit_b_2.md");
  const tree = readTree(root);
  expect(tree["skillmd_audit_b.md"]).toBe("Mine.\n");
  expect(tree["skillmd_audit_b_2.md"]).toContain("# 技能审计：../\\<b\\>");
});

it("takes levels from the configuration, and runs in check only on request", () => {
  const text = GREEN.replace(" Not for rollbacks.", "");
  const configured = repoOf(text, { "skillpress.yaml": "check:\n  rules:\n    audit/no-boundary: warning\n" });
  expect(audit(configured).json.summary).toMatchObject({ amber: 1, warnings: 1 });
  const root = repoOf(text);
  expect(audit(root).json.summary).toMatchObject({ green: 1, notes: 1 });
  expect(rulesOf(skillpressJson(["check", root]))).toEqual([]);
  expect(rulesOf(skillpressJson(["check", root, "--rule", "audit"]))).toEqual(["audit/no-boundary"]);
});

it("sums up 150 skills on one screen, and finds the lookalike of each", () => {
  const names = Array.from({ length: 150 }, (_, index) => `s${index}`);
  const files = names.map((name) => [`skills/${name}/SKILL.md`, GREEN.replace("name: deploy", `name: ${name}`)]);
  const { stdout } = skillpress(["audit", tempRepo(Object.fromEntries(files))]);
  expect(stdout.split("\n").length).toBeLessThan(40);
  expect(stdout).toMatch(/150 +medium +Trigger +audit\/similar-description/);
});
