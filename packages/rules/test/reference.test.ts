import { explainRule, ruleReference } from "@skillpress/rules/reference";
import { expect, it } from "vitest";

const ruleWith = (example, fields) => ({
  id: "demo/fault",
  severity: "warning",
  summary: "It is `a|b`.",
  explanation: "Why.",
  examples: { failing: [example], passing: [{ files: { "good.md": "Good.\n" } }, { files: { "second.md": "" } }] },
  ...fields,
});

it("gives the severity, targets, explanation and first examples", () => {
  const example = { files: { "bad.md": "\ufeff```\n" }, options: { targets: ["codex"] } };
  expect(explainRule(ruleWith(example, { targets: ["codex"], severityUnder: { spec: "error" } }))).toBe(
    [
      "# demo/fault",
      "It is `a|b`.",
      "- Severity: warning; error under `spec`\n- Targets: `codex`",
      "Why.",
      "**Fails** with `--target codex`",
      "`bad.md`:",
      "````markdown\n<U+FEFF>```\n````",
      "**Passes**",
      "`good.md`:",
      "```markdown\nGood.\n```\n",
    ].join("\n\n"),
  );
});

it("abridges long lines, long files and long lists of files, and says by how much", () => {
  const files = { "wide.md": "x".repeat(5000), "tall.md": "line\n".repeat(600), a: "", b: "", c: "", d: "" };
  const text = explainRule(ruleWith({ files }));
  expect(text.length).toBeLessThan(700);
  for (const note of ["(4,920 more characters)", "(587 more lines)", "and 2 more files"]) expect(text).toContain(note);
});

it("links each row of the index to its entry", () => {
  const page = ruleReference([ruleWith({ files: {} }, { offByDefault: true })]);
  expect(page).toContain("| [`demo/fault`](#demofault) | warning | on request | It is `a\\|b`. |");
  expect(page).toContain("\n### demo/fault\n");
});
