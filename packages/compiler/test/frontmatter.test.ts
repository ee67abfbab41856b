import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { readYamlMapping } from "../src/parse/yaml-mapping.ts";
import { deploy, read, SKILL } from "./support/read-files.ts";

describe("the frontmatter range", () => {
  it.each([
    ["a blank line", "\n"],
    ["a comment", "<!-- generated -->\n"],
    ["a comment", `<!--\n---\n${"Licence.\n".repeat(60)}-->\n`],
    ["a comment or heading", "# generated\n"],
    ["a code fence", "```yaml\n"],
    ["text", "Here is your skill:\n\n"],
    ["indentation", " "],
    ["an invisible character", "\u200b"],
  ])("is read after %s, which is named", async (cause, above) => {
    const { atoms, places, said } = await read({ [SKILL]: above + deploy() });
    expect([atoms[0].description, places]).toEqual(["Ships the app.", [`warning frontmatter/not-first ${SKILL}:1`]]);
    expect(said).toContain(`after ${cause}.`);
  });

  it("allows blanks after a delimiter, and takes no other --- for one", async () => {
    const text = "--- \nname: deploy\ndescription: |\n  a --- b\n  ---\n  c\n---\t\nOne\n\n---\n\nkey: two\n\n---\n";
    const { atoms, places, full } = await read({ [SKILL]: text });
    expect([atoms[0].description, places]).toEqual(["a --- b --- c", []]);
    expect(full()).toContain("One\n\n---\n\nkey: two\n\n---");
  });

  it("must be closed in a skill", async () => {
    const { places } = await read({ [SKILL]: "---\nname: deploy\n\n# Deploy\n" });
    expect(places).toContain(`error frontmatter/unclosed ${SKILL}:1`);
  });

  it("must be readable in a typed atom", async () => {
    const { places } = await read({ "a.md": "---\nkind: fact\ntags: [a, b\n---\n" });
    expect(places.join()).toContain("error frontmatter/invalid-yaml a.md");
  });

  it.each([
    ["a template", "---\n{% if x %}\ntitle: [a\n---\n\nText.", ["warning frontmatter/invalid-yaml"]],
    ["a heading between rules", "---\n# Warning\n---\n\nText.", []],
    ["prose between rules", "---\nRead this first.\n---\n\nText.", []],
    ["an example", "# Format\n\n```md\n---\nname: x\n---\n```", []],
  ])("leaves %s in a document as text", async (_, text, rules) => {
    const { diagnostics, atoms, full } = await read({ [SKILL]: deploy(), "deploy/page.md": text });
    expect(diagnostics.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(rules);
    expect(full(atoms.find(({ role }) => role === "document")?.id)).toContain(text);
  });
});

describe("YAML repair", () => {
  const yamlOf = (text) => readYamlMapping(`${text}\n`, 2);

  it.each([
    "Use when: deploying",
    "Triggers:",
    "**Bold** start",
    "*.ts files",
    "!important",
    "% of users",
    "> quoted words",
    '"ship" or "deploy"',
    "[Beta] Ships",
    "[file [mode]]",
    "{{name}} helper",
    "Use when: PR #12 lands",
  ])("reads the description %s as typed", (typed) => {
    expect(yamlOf(`name: a\ndescription: ${typed}\ntools: Read`)).toMatchObject({
      data: { name: "a", description: typed, tools: "Read" },
      repairs: [{ key: "description", line: 3, column: 14 }],
    });
  });

  it.each([
    ['a: "say "hi" now"', { a: 'say "hi" now' }],
    ["a: 'it's here'", { a: "it's here" }],
    ["a: 'it\\'s here'", { a: "it's here" }],
    ['a: "C:\\Users and \\"x\\""', { a: 'C:\\Users and "x"' }],
    ["a: One: two\n  and three\nb: c", { a: "One: two and three", b: "c" }],
    ["a: PR #1\n  and more", { a: "PR #1 and more" }],
    ['a: Examples:\n  user: "hi"\n  assistant: "yes"', { a: 'Examples: user: "hi" assistant: "yes"' }],
    ["a: See:\n<example>\nx: y\n</example>\nb: c", { a: "See: <example> x: y </example>", b: "c" }],
    ["description:\n  Ships it.\n  Use when: asked", { description: "Ships it. Use when: asked" }],
    ["metadata:\n  author: @me\n  b: c", { metadata: { author: "@me", b: "c" } }],
    ["paths:\n  - **/*.ts\n  - src\n  - `x` y", { paths: ["**/*.ts", "src", "`x` y"] }],
    ["a: b\nc:\u00a0d e\nf：[g]", { a: "b", c: "d e", f: ["g"] }],
    ["requires:\n- @k/a\n- @k/b", { requires: ["@k/a", "@k/b"] }],
    ['requires: [@k/a, "@k/b", *.ts]', { requires: ["@k/a", "@k/b", "*.ts"] }],
    ["a: @x\nb:\n  - |\n    c: d: e\n'f g': |\n  h: @i", { a: "@x", b: ["c: d: e\n"], "f g": "h: @i\n" }],
  ])("repairs %j", (text, data) => {
    expect(yamlOf(text)).toHaveProperty("data", data);
  });

  it.each([
    "tools: [Read, Grep",
    'tools: [a, "b]',
    "description: [never closed",
    'description: "never closed',
    "description: Reviews\n  tools: Read",
    "description: Reviews\ntools Read",
    "tools: Read\ntools: Write",
    "metadata:\n\ta: b",
    "- a\n- b",
    "a: &a [*a]",
  ])("leaves %j an error", (text) => {
    expect(yamlOf(text)).toHaveProperty("cause");
  });

  it.each([
    ["description: Use ## headings", { description: "Use ## headings" }, 1],
    ["description: #1 tool", { description: "#1 tool" }, 1],
    ["description: Counts the # of rows", { description: "Counts the" }, 1],
    ["description: Ships. # a note", { description: "Ships." }, 0],
    ["index:\n  - what: Fixes bug #7 too", { index: [{ what: "Fixes bug #7 too" }] }, 1],
    ["tools: Read, Grep #Edit", { tools: "Read, Grep" }, 0],
    ["description:\n  Use when: asked", { description: "Use when: asked" }, 0],
    ["name: True\ncommit: 12e4567\nid: 007", { name: "True", commit: "12e4567", id: "007" }, 0],
  ])("loses nothing silently from the valid %j", (text, data, cuts) => {
    expect(yamlOf(text)).toHaveProperty("data", data);
    expect(yamlOf(text)).toHaveProperty("cutByComment.length", cuts);
  });

  it.each([
    ["a: b\n\u001b[32mdescription: c", "colour code"],
    ["a: b\n<<<<<<< HEAD\nc: d\n=======\nc: e\n>>>>>>> main", "merge conflict"],
    ["a: b\nwrapped text\nc: d", "neither `key: value`"],
  ])("names the cause in %j", (text, cause) => {
    expect(yamlOf(text)).toMatchObject({ line: 3, cause: expect.stringContaining(cause) });
  });

  const pieces = [
    ..."[]{}\"'`@*&!|>#%,?\\\t\n é",
    ": ",
    "- ",
    "\n  ",
    "\nb: ",
    "\ndescription: ",
    "<<",
    "a",
    "<x>",
    "</x>",
  ];
  const noise = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20 });

  it("never throws, and points inside the text", () => {
    const property = fc.property(noise, (value) => {
      const text = `name: ${value}`;
      const result = yamlOf(text);
      for (const { line } of "cause" in result ? [result] : result.repairs) {
        expect(line).toBeGreaterThanOrEqual(2);
        expect(line).toBeLessThanOrEqual(text.split("\n").length + 2);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  it("never changes valid YAML, even beside a value that it repairs", () => {
    const word = noise.map((text) => `${text}z`.trimStart());
    const value = fc.oneof(word, fc.array(word, { maxLength: 3 }), fc.record({ inner: word }));
    const property = fc.property(fc.record({ description: word, other: value }), (data) => {
      const text = stringify(data, { lineWidth: 30 });
      expect(yamlOf(text)).toMatchObject({ data, repairs: [], cutByComment: [] });
      expect(yamlOf(`${text}last: a: b`)).toMatchObject({ data, repairs: [{ key: "last" }] });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
