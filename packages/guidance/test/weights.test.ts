import { RULES as GUIDANCE_RULES } from "@skillpress/guidance/registry";
import { check } from "@skillpress/rules/check";
import { skillFile } from "@skillpress/rules/example-files";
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
    (await found(Object.assign({}, ...names.map((name) => skillFile("owner: ops", "Text.", name)))))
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
