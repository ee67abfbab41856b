import { check } from "@skillpress/rules/check";
import { skillFile } from "@skillpress/rules/example-files";
import { describe, expect, it } from "vitest";

/** Each rule reports every line that holds its own last word in capitals. */
const RULES = [
  { id: "audit/plain" },
  { id: "audit/opt", offByDefault: true },
  { id: "audit/firm", unsuppressible: true },
  { id: "host/codex", targets: ["codex"] },
  { id: "host/graded", severityUnder: { "claude-code": "error" } },
].map((rule) => ({
  severity: "warning",
  ...rule,
  checkFile: ({ lines }) =>
    lines.text
      .split("\n")
      .flatMap((text, index) =>
        text.includes(rule.id.split("/")[1].toUpperCase())
          ? { at: { line: index + 1, column: 1 }, message: rule.id }
          : [],
      ),
}));

async function found(files, options = {}, config = "{}") {
  const all = { ...files, "skillpress.yaml": `name: "@t"\ncheck: ${config}\n` };
  const { diagnostics } = await check({ files: all, ...options }, RULES);
  return diagnostics.map(({ rule, severity, line }) => `${rule} ${severity} ${line}`);
}

describe("severity", () => {
  const override = (rules, path = "skills/") => `overrides: [{paths: [${path}], rules: {${rules}}}]`;
  it.each([
    ["PLAIN", {}, "{}", "warning"],
    ["PLAIN", {}, "{rules: {audit: off}}", undefined],
    ["PLAIN", {}, "{rules: {audit/plain: error, audit: off}}", "error"],
    ["PLAIN", {}, `{rules: {audit/plain: error}, ${override("audit: note")}}`, "note"],
    ["PLAIN", {}, `{${override("audit: off", "other/")}}`, "warning"],
    ["PLAIN", { rules: ["host"] }, "{}", undefined],
    ["OPT", {}, "{rules: {audit: error}}", undefined],
    ["OPT", {}, "{rules: {audit/opt: error}}", "error"],
    ["OPT", {}, `{${override("audit/opt: note")}}`, "note"],
    ["OPT", {}, `{${override("audit/opt: note", "other/")}}`, undefined],
    ["OPT", { rules: ["audit"] }, "{}", "warning"],
    ["FIRM", {}, `{${override("audit/firm: off")}}`, "warning"],
    ["CODEX", {}, "{}", undefined],
    ["CODEX", {}, "{targets: [codex]}", "warning"],
    ["CODEX", { rules: ["host"] }, "{}", "warning"],
    ["GRADED", { targets: ["workbuddy"] }, "{}", "error"],
  ])("of %s with %j and %s is %s", async (word, options, config, severity) => {
    const severities = (await found(skillFile("", word), options, config)).map((text) => text.split(" ")[1]);
    expect(severities).toEqual(severity ? [severity] : []);
  });
});

it("reports each unknown name in the configuration at its line, whatever was asked for", async () => {
  const config =
    "\n  targets: [codx]\n  rules:\n    audit/plian: off\n  overrides:\n    - {paths: [a], rules: {hots: off}}";
  expect(await found(skillFile(), { rules: ["host"], paths: ["skills"] }, config)).toEqual(
    [3, 5, 7].map((line) => `input/invalid-config error ${line}`),
  );
});

it.each([
  ["", "<!-- skillpress-disable-next-line audit/plain -- why -->\n\nPLAIN\nPLAIN", ["audit/plain warning 9"]],
  ["", "<!-- skillpress-disable-next-line audit -->\n<!-- skillpress-disable-next-line host -->\nPLAIN GRADED", []],
  ["", "PLAIN FIRM\n\n<!-- skillpress-disable-file -->", ["audit/firm warning 6"]],
  ["# skillpress-disable-next-line audit\na: PLAIN\nb: PLAIN", "", ["audit/plain warning 6"]],
  ["# skillpress-disable-file host, audit", "PLAIN GRADED", []],
  ["", "PLAIN\n\n    <!-- skillpress-disable-file -->", ["audit/plain warning 6"]],
  ["", "PLAIN \\<!-- skillpress-disable-file -->", ["audit/plain warning 6"]],
  ["", "PLAIN\n\n> ~~~\n> <!-- skillpress-disable-file -->\n> ~~~", ["audit/plain warning 6"]],
  ["", "1. Go.\n\n    <!-- skillpress-disable-next-line\n    audit -->\n    PLAIN", []],
  ["", "Run `a`. <!-- skillpress-disable-next-line --> Run `b`.\nPLAIN", []],
  ["a: |\n  Text.\nb:\n  # skillpress-disable-next-line\n  c: PLAIN", "", []],
  ["a: |\n  # skillpress-disable-file", "PLAIN", ["audit/plain warning 8"]],
  [
    "",
    "PLAIN `<!-- skillpress-disable-file -->`\n```\n<!-- skillpress-disable-file -->\n```",
    ["audit/plain warning 6"],
  ],
  [
    "",
    "<!-- skillpress-disable-file audti -->\nPLAIN",
    ["input/invalid-suppression warning 6", "audit/plain warning 7"],
  ],
])("reads the comments in %j and %j", async (yaml, body, expected) => {
  expect(await found(skillFile(yaml, body))).toEqual(expected);
});

it("notes broken frontmatter in Markdown that is not compiled", async () => {
  expect(await found({ ...skillFile(), "docs/a.md": "---\ntitle: a: b\n---\n" })).toEqual([
    "frontmatter/unquoted-value note 2",
  ]);
});
