import { FileReport } from "@skillpress/model/diagnostic";
import { Lines } from "@skillpress/model/markdown/lines";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parsePrime } from "../packages/compiler/src/prime/parse-prime.ts";

function parse(text: string) {
  const report = new FileReport("a.prime");
  const atoms = parsePrime(new Lines(text), report);
  const faults = report.diagnostics.map(({ line, column, message }) => `${line}:${column} ${message}`);
  return { atoms, faults, fields: atoms[0]?.fields.value };
}

describe("values", () => {
  it.each([
    [String.raw`"a \"b\" \\n \n\t \d // c"`, 'a "b" \\n \n\t \\d // c'],
    ['"two\n  lines"', "two\n  lines"],
    ['"""\n\t\ta\n\n\t\t\tb \\n // }\n\t"""', "a\n\n\tb \\n // }"],
    ['"""say "hi""""', 'say "hi"'],
    ["|\n    a }\n\n      // b\n", "a }\n\n  // b"],
    ["1.10", "1.10"],
    ["false,", false],
    ["@a/b // why", "@a/b"],
    ["https://example.org/a?b=1,2#c // why", "https://example.org/a?b=1,2#c"],
    ["Do this, then: that {x} [y] :)", "Do this, then: that {x} [y] :)"],
    ["run `a // b` now", "run `a // b` now"],
    ['"Inter" or "Arial"', '"Inter" or "Arial"'],
    ["[a link](https://example.org)", "[a link](https://example.org)"],
    ["{name} is here", "{name} is here"],
    ["先备份，再迁移", "先备份，再迁移"],
    ["enum [\n    a\n    b\n  ]", "enum [\n  a\n  b\n]"],
    ["\n    [a]", ["a"]],
    ['[a b, f(x, y), "c" "d", [], {}, @a/b,]', ["a b", "f(x, y)", "c", "d", [], {}, "@a/b"]],
    ["[ // first\n    a // one\n    b,\n  ]", ["a", "b"]],
    ['{ a: 1 b: "x" "c d": [y], e: some text, f: 16:9 }', { a: "1", b: "x", "c d": ["y"], e: "some text", f: "16:9" }],
    ["{ __proto__: x }", JSON.parse('{"__proto__": "x"}')],
  ])("reads %j", (written, value) => {
    const { fields, faults } = parse(`rule A {\n  field: ${written}\n  next: 1\n}`);
    expect({ fields, faults }).toEqual({ fields: { field: value, next: "1" }, faults: [] });
  });

  it("warns of a repeated field, and keeps the last", () => {
    const { fields, faults } = parse("rule A {\n  a: 1\n  a: 2\n}");
    expect(fields).toEqual({ a: "2" });
    expect(faults).toEqual([expect.stringMatching(/^3:3 The field "a" is given twice/)]);
  });
});

describe("faults", () => {
  it.each([
    ['  a: "open\n  b: "x"\n}', "2:6 This string is never closed."],
    ['  a: """\n    open\n  b: 1\n}', '2:6 This """ block is never closed.'],
    ["  a: [x, y\n  b: 1\n}", "2:6 This [ is never closed."],
    ["  b: 1\n  a: [x, y\n}", "3:6 This [ is never closed."],
    ["  b: 1", "1:8 This { is never closed."],
    ["  a [\n    x,\n  ]\n  b: 1\n}", '2:3 Expected a field, but found "a [".'],
    ["  a:\n  b: 1\n}", '2:3 The field "a" has no value.'],
    ["  b: 1\n}\n}\nstray", '4:1 Expected an atom, but found "}".'],
  ])("reports %j once, and reads on", (rest, fault) => {
    const { atoms, fields, faults } = parse(`rule A {\n${rest}\nterm B { c: 1 }\n`);
    expect(faults).toEqual([fault]);
    expect(fields).toHaveProperty("b");
    expect(atoms[1]?.fields.value).toEqual({ c: "1" });
  });

  it("refuses deep nesting, and reads the next atom", () => {
    const { atoms, faults } = parse(`rule A { a: ${"[{a: ".repeat(50_000)}\nterm B { c: 1 }`);
    expect(faults).toEqual([expect.stringContaining("nest more than 100 deep")]);
    expect(atoms.map(({ name }) => name)).toEqual(["A", "B"]);
  });

  it("reads nested brackets that turn out to be text only once", () => {
    const text = `${String.raw`["\"]\"", `.repeat(90)}${"]x".repeat(90)}`;
    expect(parse(`rule A { a: ${text} }`).fields).toEqual({ a: text });
  });

  it("gives up on a file of nothing but faults", () => {
    expect(parse(`rule A {\n${"x\n".repeat(5000)}`).faults).toHaveLength(1001);
  });

  it("ends on any text, with every fault inside it", () => {
    const piece = fc.constantFrom(...'{}[](),:|"\\` \n\t\u00a0a', '"""', "//", "rule A {", "a: ", "\n  ");
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
        const text = `rule A {${pieces.join("")}`;
        const { faults } = parse(text);
        expect(faults.length).toBeLessThanOrEqual(text.length);
        for (const fault of faults) {
          const [line, column] = fault.split(/[: ]/).map(Number);
          expect(text.split("\n")[line - 1].length).toBeGreaterThanOrEqual(column);
        }
      }),
      { seed: 6, numRuns: 2000 },
    );
  });
});

describe("generated text", () => {
  /** A value, and a way to write it on a line with this indentation. */
  type Written = { value: unknown; write: (indent: string) => string };
  const literal = (value: unknown, text: string): Written => ({ value, write: () => text });
  const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), minLength: 1 });
  const word = fc.stringMatching(/^[a-zя語][a-z0-9]{0,6}(-[a-z]{1,4})?$/).filter((w) => !/^(true|false)$/.test(w));
  const blockLines = fc
    .array(textOf(..."aя語😀 {}[],:|\\", "//", '" '), { minLength: 1, maxLength: 4 })
    .map((lines) => lines.map((line, index) => `${index % 2 ? "  " : ""}x${line}.`));
  const block = (open: string, close: string) =>
    blockLines.map((lines) => ({
      value: lines.join("\n"),
      write: (indent) => `${open}\n${lines.map((line) => `${indent}\t${line}\n`).join("")}${indent}${close}`,
    }));
  const scalar = fc.oneof(
    textOf(...'an語😀 "\\\n\t{}[],:|', "//").map((text) => literal(text, JSON.stringify(text))),
    fc.boolean().map((flag) => literal(flag, String(flag))),
    fc
      .oneof(
        fc.integer().map((number) => `${number}.10`),
        fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(" ")),
        word.map((name) => `@scope/${name}`),
        word.map((name) => `https://example.org//${name}`),
      )
      .map((text) => literal(text, text)),
    block('"""', '"""'),
    block("|", ""),
  );
  const layout = fc.constantFrom(", ", "\n", ",\n", ' // a "comment" ]}\n');
  const enclose = (brackets: string, entries: [string, Written][], gap: string) => (indent: string) => {
    const inner = `${indent}  `;
    const texts = entries.map(([key, { write }]) => key + write(inner));
    if (gap === ", " && !texts.join("").includes("\n")) return brackets[0] + texts.join(gap) + brackets[1];
    const lines = texts.map((text) => inner + text + (gap === ", " || /\s$/.test(text) ? "\n" : gap));
    return `${brackets[0]}\n${lines.join("")}${indent}${brackets[1]}`;
  };
  const { mapping } = fc.letrec<Record<"value" | "list" | "mapping", Written>>((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, scalar, tie("list"), tie("mapping")),
    list: fc.tuple(fc.array(tie("value"), { maxLength: 4 }), layout).map(([items, gap]) => ({
      value: items.map(({ value }) => value),
      write: enclose(
        "[]",
        items.map((item) => ["", item]),
        gap,
      ),
    })),
    mapping: fc
      .tuple(fc.uniqueArray(fc.tuple(word, tie("value")), { selector: ([key]) => key, maxLength: 4 }), layout)
      .map(([entries, gap]) => ({
        value: Object.fromEntries(entries.map(([key, { value }]) => [key, value])),
        write: enclose(
          "{}",
          entries.map(([key, item]) => [`${key}: `, item]),
          gap,
        ),
      })),
  }));

  it("reads back as the atoms that it was written from", () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(word, word, mapping), { maxLength: 3 }), (written) => {
        const { atoms, faults } = parse(
          written.map(([kind, name, { write }]) => `${kind} ${name} ${write("")}`).join("\n"),
        );
        expect(faults).toEqual([]);
        expect(atoms.map(({ kind, name, fields }) => [kind, name, fields.value])).toEqual(
          written.map(([kind, name, { value }]) => [kind, name, value]),
        );
      }),
      { seed: 6, numRuns: 400 },
    );
  });
});
