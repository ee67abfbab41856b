import { formatDiagnostics } from "@skillpress/cli/print/diagnostics";
import { formatFrame } from "@skillpress/cli/print/frame";
import { displayWidth } from "@skillpress/cli/print/terminal";
import fc from "fast-check";
import picocolors from "picocolors";
import { expect, test } from "vitest";

const style = picocolors.createColors(false);
const SEEDED = { seed: 1, numRuns: 200 };

test.each([
  ["部署: X", 6],
  ["\tkey: X", 9],
  ["cafe\u0301 X", 5],
  ["👩‍👩‍👧 ⚠️ X", 6],
  ["\x1b[2JX", 4],
])("the caret under the X of %j is %i columns in", (text, columns) => {
  const [, caret] = formatFrame(text, { line: 7, column: text.indexOf("X") + 1 }, style);
  expect(caret).toBe(`     │ ${" ".repeat(columns)}^`);
});

test("however long the line, the frame is narrow and the caret is under its character", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", " ", "\t", "部", "😀", "\x07", "é"),
    maxLength: 600,
    size: "max",
  });
  const property = fc.property(text, text, (before, after) => {
    const [source, caret] = formatFrame(`${before}X${after}`, { line: 1, column: before.length + 1 }, style);
    expect(displayWidth(source)).toBeLessThanOrEqual(103);
    expect(displayWidth(source.slice(0, source.indexOf("X")))).toBe(caret.indexOf("^"));
  });
  fc.assert(property, SEEDED);
});

test("no text of a finding can steer the terminal", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\x1b", "\r", "\x9b", "\b", "\u202e", "\n") });
  const property = fc.property(text, (message) => {
    const at = { file: message, line: 2, column: 1, message };
    const found = { ...at, rule: message, severity: "warning", hint: message, related: [at] };
    const printed = formatDiagnostics([found, found], { style, lineAt: () => message });
    expect(printed.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  });
  fc.assert(property, SEEDED);
});

test("warnings are grouped by rule, and errors come last with their related places", () => {
  const at = (file, line) => ({ file, line, column: 3 });
  const related = [{ ...at("b.md", 9), message: "b requires a" }];
  const diagnostics = [
    { ...at("a.md", 2), severity: "error", rule: "graph/cycle", message: "A cycle.", hint: "Cut it.", related },
    { ...at("a.md", 4), severity: "warning", rule: "link/broken", message: "No x." },
    { ...at("b.md", 5), severity: "warning", rule: "link/broken", message: "No y." },
  ];
  expect(formatDiagnostics(diagnostics, { style, lineAt: ({ line }) => `- line ${line}` })).toBe(`\
warning[link/broken]: No x.
  a.md:4:3
     4 │ - line 4
       │   ^
  1 more in 1 file:
    b.md:5:3 No y.

error[graph/cycle]: A cycle.
  a.md:2:3
     2 │ - line 2
       │   ^
  b.md:9:3 b requires a
     9 │ - line 9
       │   ^
  hint: Cut it.

`);
});
