import { applyFixes } from "@skillpress/model/apply-edits";
import { decodeText } from "@skillpress/model/decode";
import { check } from "@skillpress/rules/check";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readYamlMapping } from "../../compiler/src/parse/yaml-mapping.ts";

const PATH = "skills/a/SKILL.md";
const rules = ["frontmatter/unquoted-value", "frontmatter/comment-in-value", "input/byte-order-mark"];
const fix = async (content) =>
  Buffer.from((await check({ files: { [PATH]: content }, rules, fix: true })).fixed.get(PATH) ?? content);

it.each([
  ["description: Use when: x", 'description: "Use when: x"'],
  ["description: Fix PR #12 fast", 'description: "Fix PR #12 fast"'],
  ["description: Fix a\n  PR #12 fast", 'description: "Fix a PR #12 fast"'],
  ["description: #1 tool", 'description: "#1 tool"'],
  ["description: Ships it # a true comment", "description: Ships it # a true comment"],
  ["description: a: b\n# kept\n  c", "description: a: b\n# kept\n  c"],
])("fixes %j", async (typed, mended) => {
  const file = (yaml) => `---\nname: a # mine\n${yaml}\n---\nText.\n`;
  expect(String(await fix(file(typed)))).toBe(file(mended));
});

it("quotes any such value, and keeps every other byte, in any encoding and mix of line ends", async () => {
  const words = fc.array(fc.constantFrom("a", "部署", "😀", "it's", '"q"', "b\\c", "x:", "#12"), { maxLength: 5 });
  const ends = fc.array(fc.constantFrom("\n", "\r\n"), { minLength: 6, maxLength: 6 });
  const encodings = fc.constantFrom("utf8", "bom", "le", "be");
  const property = fc.asyncProperty(words, ends, encodings, async (more, lineEnds, encoding) => {
    const value = ["Use when:", ...more, "now"].join(" ");
    const text = (description) =>
      ["---", "# mine", "name: a", `description: ${description}`, "---", "é"]
        .map((line, at) => line + lineEnds[at])
        .join("");
    const encode = (content, bom) => {
      if (encoding === "utf8" || encoding === "bom") return Buffer.from((encoding === "bom" ? bom : "") + content);
      const bytes = Buffer.from(`\ufeff${content}`, "utf16le");
      return encoding === "be" ? bytes.swap16() : bytes;
    };
    const once = await fix(encode(text(value), "\ufeff"));
    expect(once).toEqual(encode(text(JSON.stringify(value)), ""));
    expect(readYamlMapping(decodeText(once).text.split("---")[1], 1)).toMatchObject({
      data: { description: value },
      repairs: [],
      cutByComment: [],
    });
    expect(await fix(once)).toEqual(once);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

it("gives a new line the line end of its place, and leaves a clashing fix for later", () => {
  const fixes = [[{ start: 2, end: 2, text: "x\n" }], [{ start: 2, end: 3, text: "y" }]];
  expect(String(applyFixes(Buffer.from("a\nb\r\nc"), fixes))).toBe("a\nx\r\nb\r\nc");
});

it("repeats until clashing fixes are all made, with rules from anywhere", async () => {
  const adding = (key) => ({
    id: `audit/no-${key}`,
    severity: "error",
    checkFile: ({ data }) =>
      key in data
        ? []
        : [{ at: { line: 1, column: 1 }, message: key, fix: [{ start: 4, end: 4, text: `${key}: x\n` }] }],
  });
  const files = { [PATH]: "---\nname: a\n---\n" };
  const { ok, fixed } = await check({ files, fix: true, rules: ["audit"] }, [adding("b"), adding("c")]);
  expect([ok, String(fixed.get(PATH))]).toEqual([true, "---\nc: x\nb: x\nname: a\n---\n"]);
});
