import { FileReport, type Position } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import { readChecksums, writeChecksums } from "@skillpress/model/formats/checksums";
import { readLockfile, writeLockfile } from "@skillpress/model/formats/lockfile";
import { readLooseJson } from "@skillpress/model/loose-json";
import { findFrontmatter } from "@skillpress/model/markdown/frontmatter";
import { Lines } from "@skillpress/model/markdown/lines";
import { parseTriggers } from "@skillpress/model/triggers";
import { mendLookalikes } from "@skillpress/model/yaml-lookalikes";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { compileFile } from "../src/compile-file.ts";
import { TREE_READERS } from "../src/lower/parsed-file.ts";
import { createProcessor } from "../src/parse/processor.ts";
import { repairYaml } from "../src/parse/repair-yaml.ts";
import { readYamlMapping } from "../src/parse/yaml-mapping.ts";
import { parsePrime } from "../src/prime/parse-prime.ts";
import { mutated, PIECES, runs, SEEDS } from "./support/mutations.ts";

const [native, remark] = [await createProcessor("native", TREE_READERS), await createProcessor("remark", TREE_READERS)];
const SETTINGS = { sectionTokens: 30, ceilings: { summary: 40, core: 200 } };
const compileText = (path, text, processor = native) =>
  compileFile({ path, role: "document", pathName: "a", bytes: Buffer.from(text) }, SETTINGS, processor);
const awkwardText = fc.array(fc.constantFrom("word", ...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));

function expectInside(text: string, places: Position[]) {
  const lines = text.split("\n");
  for (const { line, column } of places) {
    expect(column).toBeGreaterThanOrEqual(1);
    expect(column).toBeLessThanOrEqual((lines[line - 1]?.length ?? -1) + 1);
  }
}

describe("frontmatter", () => {
  it("is read or refused, at places inside the text", () => {
    const property = fc.property(mutated(SEEDS.yaml), (yaml) => {
      const read = readYamlMapping(yaml, 1);
      if ("cause" in read) return expectInside(yaml, [read]);
      const values = Object.keys(read.data).map((key) => read.locate(key));
      expectInside(yaml, [...read.repairs, ...read.lookalikes, ...read.cutByComment, ...read.repeatedKeys, ...values]);
    });
    fc.assert(property, runs(500));
  });

  it("that is valid needs no repair, and reads as the library reads it", () => {
    const property = fc.property(mutated(SEEDS.yaml), (typed) => {
      // Under other names, no key is one whose value is kept as typed.
      const yaml = typed.replace(/name|description|hint/g, "key");
      let wanted: unknown;
      try {
        wanted = parse(yaml, { schema: "failsafe", customTags: ["null", "bool"], merge: true, logLevel: "error" });
      } catch {
        return;
      }
      const read = readYamlMapping(yaml, 1);
      if ("cause" in read || read.lookalikes.length + read.cutByComment.length > 0 || yaml.includes("!")) return;
      expect([read.repairs, read.data]).toEqual([[], wanted ?? {}]);
    });
    fc.assert(property, runs(500));
  });

  it("keeps lookalikes that are part of a quoted or block value", () => {
    const styles = fc.constantFrom("QUOTE_DOUBLE", "QUOTE_SINGLE", "BLOCK_LITERAL", "BLOCK_FOLDED");
    const property = fc.property(awkwardText, styles, (text, defaultStringType) => {
      const yaml = stringify({ a: text, b: [text, { c: text }] }, { defaultStringType, defaultKeyType: "PLAIN" });
      expect(mendLookalikes(yaml).yaml).toBe(yaml);
    });
    fc.assert(property, runs(300));
  });
});

describe("what fuzzing has found", () => {
  it("a fault on a mended line is placed inside the line as saved", () => {
    const yaml = "a:'b\n";
    expectInside(yaml, [readYamlMapping(yaml, 1)]);
  });

  it("a no-break space in an open quote is text", () => {
    expect(readYamlMapping("a: 'b\u00a0\n  c'\n", 1).data).toEqual({ a: "b\u00a0 c" });
  });

  // In quadratic time, each of these would outlast the test.
  it.each([
    ["lines of unclosed tags", "a: b\n<a>\n".repeat(30_000)],
    ["a line of unclosed tags", `a: [${"<a>".repeat(300_000)}`],
    ["invisible characters after a key", `a${"\ufeff".repeat(300_000)}`],
  ])("mending gets through %s", (_, yaml) => {
    expect(repairYaml(mendLookalikes(yaml).yaml, () => true).yaml).toBe(yaml);
    expect(repairYaml(yaml, () => false).yaml.split("\n")).toHaveLength(yaml.split("\n").length);
  });
});

describe("Markdown with markers", () => {
  it("loses no line, and compiles alike under both parsers", async () => {
    const property = fc.asyncProperty(mutated(SEEDS.markdown), async (typed) => {
      const text = typed.replace(/^\ufeff+/, "");
      const unit = await compileText("a.md", text);
      expectInside(text, unit.diagnostics);
      const lines = new Lines(text);
      const range = findFrontmatter(lines, false);
      const body = text.split("\n").slice(typeof range === "object" ? range.lines[1] : 0);
      for (const line of body) expect(unit.atoms[0].projections.text.full).toContain(line.trim());
      const shape = ({ atoms, markers }) => [markers, atoms.map(({ lines, projections }) => [lines, projections.text])];
      expect(shape(await compileText("a.md", text, remark))).toEqual(shape(unit));
    });
    await fc.assert(property, runs(150));
  });
});

describe(".prime", () => {
  it("is compiled or refused, at places inside the text", async () => {
    const property = fc.asyncProperty(mutated(SEEDS.prime), async (text) => {
      expectInside(text, (await compileText("a.prime", text)).diagnostics);
    });
    await fc.assert(property, runs(300));
  });

  it("gives back any quoted text", () => {
    const property = fc.property(awkwardText, (text) => {
      const [quoted, report] = [JSON.stringify(text), new FileReport("a.prime")];
      const [atom] = parsePrime(new Lines(`rule A { a: ${quoted}, b: [${quoted}] }`), report);
      expect([report.diagnostics, atom.fields.value]).toEqual([[], { a: text, b: [text] }]);
    });
    fc.assert(property, runs(300));
  });
});

describe("the smaller readers", () => {
  it("loose JSON reads strict JSON as it is", () => {
    const property = fc.property(fc.jsonValue({ maxDepth: 3 }), awkwardText, fc.nat(2), (value, text, indent) => {
      const json = JSON.stringify([value, text], null, indent);
      expect(readLooseJson(json)).toEqual({ values: [{ value: JSON.parse(json), line: 1 }] });
    });
    fc.assert(property, runs(200));
  });

  it("each fault in triggers has a path that exists", () => {
    const key = fc.constantFrom("any", "all", "always", "files", "request", "reason", "constructor");
    const property = fc.property(
      fc.object({ key, values: [awkwardText, fc.boolean(), fc.constant(null)], maxDepth: 3 }),
      (written) => {
        for (const { path } of parseTriggers(written).faults)
          expect(path.reduce((holder, step) => holder[step], written)).not.toBeUndefined();
      },
    );
    fc.assert(property, runs(200));
  });

  it("SHA256SUMS gives back any path", () => {
    const property = fc.property(awkwardText, (name) => {
      const hashes = new Map([[`${name}.md`, "a".repeat(64)]]);
      expect(readChecksums(writeChecksums(hashes))).toEqual(hashes);
    });
    fc.assert(property, runs(200));
  });

  it("a damaged lockfile is read or refused with a fix", () => {
    const pack = { version: "1.0.0", sha256: "a".repeat(64), dependencies: { "@b": "^1.0.0" } };
    const property = fc.property(
      mutated([writeLockfile({ dependencies: { "@a": "*" }, packs: { "@a": pack } })]),
      (text) => {
        try {
          readLockfile(text);
        } catch (error) {
          expect(error instanceof SkillpressError && error.hint).toBeTruthy();
        }
      },
    );
    fc.assert(property, runs(200));
  });
});
