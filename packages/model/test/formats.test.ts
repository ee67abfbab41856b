import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { XMLValidator } from "fast-xml-parser";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { readIndex } from "../../../test/support/read-index.ts";
import { sum } from "../src/collections.ts";
import { writeAtomYaml, writeGraphYaml } from "../src/formats/atom-yaml.ts";
import { readChecksums, writeChecksums } from "../src/formats/checksums.ts";
import {
  CLUSTER_END,
  wrapIndex,
  writeClusterStart,
  writeFoldedCluster,
  writeIndexAtom,
} from "../src/formats/index-xml.ts";
import { readJournal, writeJournal } from "../src/formats/journal.ts";
import { readManifest, writeManifest, writeManifestLine } from "../src/formats/manifest.ts";
import { writePackYaml } from "../src/formats/pack-yaml.ts";
import { sha256 } from "../src/hash.ts";
import { projectionPaths } from "../src/layout.ts";
import { oneLine } from "../src/text.ts";
import { countTokens } from "../src/tokens.ts";

const RUNS = { seed: 1, numRuns: 400 };
const TRAPS = [
  ...["<", ">", "&", '"', "'", "&amp;", "&#10;", "&lt;", "&nbsp;", "]]>", "<![CDATA[", "<!--", "-->", "</atom>"],
  ...["</cluster>", "></edge>", "true", "null", "1.10", "0x1F", "~", ": ", " #", "---", "\\", "\\n", "$&", "/", " "],
  ...["\n", "\r", "\t", "\0", "\x1b", "\x7f", "\x85", "\xa0", "\u2028", "\u2029", "\ufeff", "\uffff", "技能", "🙂"],
  "<|endoftext|>",
];
const text = fc.string({ unit: fc.oneof(fc.constantFrom(...TRAPS), fc.string({ unit: "grapheme", maxLength: 3 })) });
const line = text.map(oneLine).filter(Boolean);
const edge = (label) =>
  fc.record(
    { type: fc.constant("relationships"), target: fc.constant("@a/b"), label, inferred: fc.constant(true) },
    { requiredKeys: ["type", "target"], noNullPrototype: true },
  );

const atom = fc
  .record({ words: text, tags: fc.array(text), edges: fc.array(edge(text.filter(Boolean))) })
  .map(({ words, tags, edges }) => ({
    id: "@a/x",
    kind: "method",
    role: "skill",
    name: words,
    version: words,
    domain: words,
    description: words,
    tags,
    q: 4.5,
    content_hash: "1234",
    tokens: { summary: 1, core: 2, full: 3 },
    projection: projectionPaths("@a/x"),
    source: { path: words, lines: [1, 2] },
    edges,
    contract: { "must-include": ["@a/b"], "must-avoid": [], "conditionally-required": [{ when: words, include: [] }] },
  }));

/** What YAML 1.2 allows raw, less the line ends of YAML 1.1. Strict readers refuse the rest. */
const PRINTABLE_YAML = /^[\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]*$/u;

describe("the index", () => {
  const totals = { total: 2, totalTokens: 410 };
  const listed = { id: "@a/x", kind: "rule", tokens: 290, q: 4 };
  const cluster = fc.record(
    {
      name: line,
      density: fc.constant(0.5),
      href: line,
      prefix: line,
      names: line,
      atoms: fc.array(fc.record({ summary: text, edges: fc.array(edge(line), { maxLength: 2 }) }), { maxLength: 3 }),
    },
    { requiredKeys: ["name", "density", "atoms"] },
  );
  const piecesOf = (clusters) =>
    clusters.flatMap((each) =>
      each.atoms.length === 0
        ? [writeFoldedCluster(each)]
        : [writeClusterStart(each), ...each.atoms.map((found) => writeIndexAtom({ ...listed, ...found })), CLUSTER_END],
    );

  test("has paired atoms and self-closed edges", () => {
    const atoms = [
      { summary: "Salt & <taste>.", edges: [{ type: "see-also", target: "@a/y", inferred: true }] },
      { summary: "", edges: [] },
    ];
    expect(piecesOf([{ name: "true", density: 0.5, atoms }]).join("")).toBe(`<cluster name="true" density="0.50">
<atom id="@a/x" kind="rule" tokens="290" q="4.0">Salt &amp; &lt;taste&gt;.
<edge type="see-also" target="@a/y" inferred="true"/>
</atom>
<atom id="@a/x" kind="rule" tokens="290" q="4.0"></atom>
</cluster>
`);
  });

  test("keeps the lines of a folded cluster as text", () => {
    const folded = { name: "a", density: 0.5, href: "index/_a.xml", lines: ["x: Salt & <taste>", "y: 1.10"] };
    expect(readIndex(wrapIndex(totals, [writeFoldedCluster(folded)])).clusters).toEqual([{ ...folded, atoms: [] }]);
  });

  test("is well formed and reads back the same, whatever text is in it", () => {
    fc.assert(
      fc.property(fc.array(cluster, { maxLength: 3 }), (clusters) => {
        const xml = wrapIndex(totals, piecesOf(clusters));
        expect(XMLValidator.validate(xml)).toBe(true);
        expect(xml.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\uffff]|\]\]>/u);
        const expected = clusters.map((each) => ({
          ...each,
          atoms: each.atoms.map(({ summary, edges }) => ({ ...listed, summary: oneLine(summary), edges })),
        }));
        expect(readIndex(xml)).toEqual({ ...totals, clusters: expected });
      }),
      RUNS,
    );
  });

  test("has as many tokens as its pieces together", () => {
    fc.assert(
      fc.property(fc.array(cluster, { maxLength: 3 }), (clusters) => {
        const pieces = piecesOf(clusters);
        expect(countTokens(wrapIndex(totals, pieces))).toBe(sum([wrapIndex(totals, []), ...pieces], countTokens));
      }),
      RUNS,
    );
  });
});

describe("YAML", () => {
  test("atom.yaml and graph.yaml read back the same, whatever text is in them", () => {
    fc.assert(
      fc.property(atom, (written) => {
        const { id, kind, version, description, domain, tags, content_hash, tokens, contract, edges } = written;
        expect(writeAtomYaml(written)).toMatch(PRINTABLE_YAML);
        expect(parse(writeAtomYaml(written))).toEqual({
          ...{ id, kind, version, description, domain, tags, content_hash, tokens, contract },
          projection: { summary: "chunks/summary.md", core: "chunks/core.md", full: "chunks/full.md" },
          quality: { overall: 4.5 },
          relations: edges,
        });
        expect(parse(writeGraphYaml(written))).toEqual({ atom: id, relations: edges });
      }),
      { ...RUNS, numRuns: 150 },
    );
  });

  test("so does pack.yaml", () => {
    fc.assert(
      fc.property(text, (words) => {
        const pack = { name: words, version: words, description: words, atoms: 3, namespaces: [words] };
        const yaml = writePackYaml({ ...pack, dependencies: { [words]: words } });
        expect(yaml).toMatch(PRINTABLE_YAML);
        expect(parse(yaml)).toEqual({ "prime-version": "1.0", ...pack, dependencies: { [words]: words } });
      }),
      RUNS,
    );
  });
});

describe("manifest.json", () => {
  const head = { format: 1, name: "@a", version: "1.0.0", tokenizer: "o200k_base" };

  test("reads back the same, with one atom a line", () => {
    fc.assert(
      fc.property(fc.array(atom, { maxLength: 3 }), (atoms) => {
        const manifest = { ...head, atoms, files: [{ path: "a.md", atom: "@a/x", anchors: { use: [1, 2] } }] };
        const json = Buffer.concat(
          writeManifest(manifest, manifest.atoms.map(writeManifestLine), manifest.files.map(writeManifestLine)),
        ).toString();
        expect(readManifest(json)).toEqual(manifest);
        expect(json.split("\n").filter((row) => row.startsWith('{"id"'))).toHaveLength(atoms.length);
      }),
      { ...RUNS, numRuns: 50 },
    );
  });

  test.each([
    ["{", "damaged-build"],
    [JSON.stringify({ ...head, atoms: [{ id: "@a/x" }], files: [] }), "damaged-build"],
    ['{"format": 3}', "newer-format"],
  ])("%s is refused as %s", (json, code) => {
    expect(() => readManifest(json)).toThrow(expect.objectContaining({ code }));
  });
});

describe("SHA256SUMS", () => {
  test("reads back the same, whatever the names", () => {
    fc.assert(
      fc.property(fc.array(text.filter(Boolean)), (names) => {
        const hashes = new Map(names.map((name) => [name, sha256(name)]));
        expect(readChecksums(writeChecksums(hashes))).toEqual(hashes);
      }),
      RUNS,
    );
  });

  test("survives a checkout that adds a BOM and CRLF", () => {
    const hashes = new Map(["a", "b"].map((name) => [name, sha256(name)]));
    expect(readChecksums(`\ufeff${writeChecksums(hashes).replaceAll("\n", "\r\n")}`)).toEqual(hashes);
  });

  test.runIf(process.platform === "linux" && !spawnSync("sha256sum", ["--version"]).error)(
    "passes sha256sum -c",
    () => {
      const cwd = mkdtempSync(join(tmpdir(), "skillpress-"));
      onTestFinished(() => rmSync(cwd, { recursive: true }));
      const names = ["plain", " two  spaces ", "back\\slash", "line\nend", "*star", "技能 🙂"];
      for (const name of names) writeFileSync(join(cwd, name), name);
      const input = writeChecksums(new Map(names.map((name) => [name, sha256(name)])));
      const { status, stdout } = spawnSync("sha256sum", ["-c"], {
        cwd,
        input,
        encoding: "utf8",
        env: { ...process.env, LC_ALL: "C" },
      });
      expect([status, stdout.match(/: OK$/gm)?.length]).toEqual([0, names.length]);
    },
  );
});

test("a journal reads back the same; a damaged one claims nothing; a newer one is refused", () => {
  for (const paths of [[], ["a", "line\nend"], Array.from({ length: 1001 }, (_, number) => `é/${number}`)]) {
    expect(readJournal([...writeJournal(paths)].join(""))).toEqual(paths);
  }
  expect(readJournal('{"format":1,"pa')).toEqual([]);
  expect(() => readJournal('{"format":2}')).toThrow(expect.objectContaining({ code: "newer-format" }));
});
