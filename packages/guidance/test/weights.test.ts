import { RULES as GUIDANCE_RULES } from "@skillpress/guidance/registry";
import { check } from "@skillpress/rules/check";
import { agentFile, skillFile } from "@skillpress/rules/example-files";
import { pluginFile } from "@skillpress/rules/manifests/examples";
import type { CheckOptions } from "@skillpress/rules/options";
import { RULES } from "@skillpress/rules/registry";
import { expect, it } from "vitest";

async function found(files: Record<string, string>): Promise<string[]> {
  const { diagnostics } = await check({ files }, [...RULES, ...GUIDANCE_RULES]);
  return diagnostics.map(({ severity, rule, file }) => `${severity} ${rule} ${file}`);
}

it("only notes faults in Markdown that is not shipped, unless the configuration says otherwise", async () => {
  const dead = "See [the guide](gone.md).\n";
  const files = { ...skillFile(), "docs/plan.md": `---\ntitle: a: b\n---\n\n${dead}`, "skills/deploy/README.md": dead };
  expect(await found(files)).toEqual([
    "note frontmatter/unquoted-value docs/plan.md",
    "note link/missing-file docs/plan.md",
    "warning link/missing-file skills/deploy/README.md",
  ]);
  expect(await found({ ...files, "skillpress.yaml": "check:\n  rules:\n    link: error\n" })).toContain(
    "error link/missing-file docs/plan.md",
  );
});

it("says nothing of an ordinary AGENTS.md", async () => {
  expect(await found({ ...skillFile(), "AGENTS.md": "# Notes\n\nRun the tests.\n" })).toEqual([]);
});

it("takes a key that many skills have for a convention", async () => {
  const levels = async (names: string[]) =>
    (await found(Object.assign({}, ...names.map((name) => skillFile("color: red", "Text.", name)))))
      .filter((line) => line.includes("unknown-key"))
      .map((line) => line.split(" ")[0]);
  expect(await levels(["a", "b"])).toEqual(["warning", "warning"]);
  expect(await levels(["a", "b", "c"])).toEqual(["note", "note", "note"]);
});

it("only notes an unreferenced file that is a test, or that a script may load", async () => {
  const others = { "skills/deploy/a.md": "A.\n", "skills/deploy/test-1.md": "A test.\n" };
  expect(await found({ ...skillFile(), ...others })).toEqual([
    "warning link/unreferenced-file skills/deploy/a.md",
    "note link/unreferenced-file skills/deploy/test-1.md",
  ]);
  const script = { "skills/deploy/scripts/go.py": "print(open(argv[1]))\n" };
  expect(await found({ ...skillFile("", "Run `python scripts/go.py`."), ...script, ...others })).toContain(
    "note link/unreferenced-file skills/deploy/a.md",
  );
});

it("does not advise removing a key that a host reads", async () => {
  const { diagnostics } = await check({ files: skillFile("argument-hint: env"), targets: ["claude-upload"] });
  expect(diagnostics.map(({ hint }) => hint)).toEqual([expect.stringMatching(/^Keep it for Claude Code.*generate/)]);
});

it("only notes a missing field in a described .prime atom", async () => {
  const atom = 'term Canary {\n  id: "@ops/canary"\n  version: "1.0.0"\n  description: "An early release."\n}\n';
  expect(await found({ "canary.prime": atom })).toContain("note atom/missing-field canary.prime");
});

async function levelsOf(rule: string, files: CheckOptions["files"], targets?: CheckOptions["targets"]) {
  const { diagnostics } = await check({ files, targets, rules: [rule] }, [...RULES, ...GUIDANCE_RULES]);
  return diagnostics.map(({ severity }) => severity).join();
}

it.each([
  ["skill", skillFile("reviewed-by: ada"), "note"],
  ["skill", skillFile("mode: fast"), "note"],
  ["skill", skillFile("modle: opus"), "warning"],
  ["skill", skillFile("efort: high"), "warning"],
  ["skill", skillFile("hook: {}"), "warning"],
  ["skill", skillFile("maxTurns: 3"), "warning"],
  ["agent", agentFile("reviewed-by: ada"), "note"],
  ["agent", agentFile("modell: opus"), "warning"],
  ["agent", agentFile("temperature: 0.2"), "warning"],
  ["manifest", pluginFile({ category: "ops" }), "note"],
  ["manifest", pluginFile({ mcp_servers: {} }), "warning"],
])("warns of an unknown key only where an effect is lost: %s %j", async (family, files, level) => {
  expect(await levelsOf(`${family}/unknown-key`, files)).toBe(level);
});

it("warns of any unknown key in a manifest under the target whose validator does", async () => {
  expect(await levelsOf("manifest/unknown-key", pluginFile({ category: "ops" }), ["claude-code"])).toBe("warning");
});

it.each([
  ["skill/body-too-long", "Go.\n", 550, "warning"],
  ["skill/body-too-long", "Go. ", 2750, "warning"],
  ["audit/too-many-lines", "Go.\n", 550, "error"],
  ["audit/over-budget", "Go. ", 2750, "error"],
])("%s only notes a body of %j that is up to a tenth over", async (rule, text, most, level) => {
  expect(await levelsOf(rule, skillFile("", text.repeat(most).trim()))).toBe("note");
  expect(await levelsOf(rule, skillFile("", text.repeat(most + 1).trim()))).toBe(level);
});

const described = (keys: string, body = "Tag it.") => ({
  "skills/tag/SKILL.md": `---\nname: tag\ndescription: Tags a release.\n${keys}\n---\n\n${body}\n`,
});

it("only notes a missing trigger in a hidden skill that another file loads", async () => {
  const caller = { ".claude/commands/ship.md": "Read [the steps](../../skills/tag/SKILL.md).\n" };
  expect(await levelsOf("audit/no-trigger", { ...described("user-invocable: false"), ...caller })).toBe("note");
  expect(await levelsOf("audit/no-trigger", described("user-invocable: false"))).toBe("warning");
  expect(await levelsOf("audit/no-trigger", { ...described(""), ...caller })).toBe("warning");
});

it.each(["When to use", "触发条件"])("points to a trigger that is in the body, under %s", async (title) => {
  const files = described("", `# Tag\n\n## ${title}\n\nAfter a merge.`);
  const { diagnostics } = await check({ files, rules: ["audit/no-trigger"] }, [...RULES, ...GUIDANCE_RULES]);
  expect(diagnostics[0]?.hint).toContain(`"${title}" (line 9)`);
});
