import { cpSync } from "node:fs";
import { join } from "node:path";
import { compile } from "@skillpress/compiler/compile";
import { describe, expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { corpusPath, describeCorpora, examplePath } from "./support/corpora.ts";
import { type Files, readTree, skill, tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

async function build(files: Files) {
  const result = await compile({ files: { "pack.yaml": 'name: "@p"', ...files }, keepGoing: true });
  const atoms = result.manifest?.atoms ?? [];
  const text = (index: number, level: string) =>
    String(result.artifacts.get(`${atoms[index].id}/chunks/${level}.md`)?.content);
  const faults = result.diagnostics.map(({ file, line, column, rule }) => `${file}:${line}:${column} ${rule}`);
  return { ...result, atoms, text, faults };
}

const term = (name: string, more = "") =>
  `term ${name} {\n  description: About it.\n  definition: 词 слово\n${more}}\n`;

describe("a .prime atom", () => {
  it("is the atom that typed Markdown with its fields is", async () => {
    const fields = ['id: "@p/a"', 'title: "A"', 'description: "Do a."', "steps: [one, two]", "tags: [x]"];
    fields.push('requires: ["@p/term-b"]', 'contract: {must-avoid: ["@other/c"]}');
    const prime = await build({ "a.prime": `method A {\n${fields.join("\n")}\n}`, "b.prime": term("B") });
    const markdown = await build({ "a.md": `---\nkind: method\n${fields.join("\n")}\n---\n`, "b.prime": term("B") });
    const [{ source, content_hash, tokens }] = prime.atoms;
    expect(prime.atoms[0]).toEqual({ ...markdown.atoms[0], source, content_hash, tokens });
    expect(prime.text(0, "full")).toBe(markdown.text(0, "full").replace("a.md", "a.prime"));
    expect(prime.faults).toEqual(["a.prime:8:25 graph/pack-not-installed"]);
  });

  it("takes a missing id from its folder, kind and name", async () => {
    const { atoms } = await build({ "primes/@q/a.prime": term("UseHTTPCache"), "b.prime": term("TermКэш") });
    expect(atoms.map(({ id }) => id)).toEqual(["@p/term-кэш", "@q/term-use-http-cache"]);
  });

  it("is the same however its file was saved", async () => {
    const text = term("A", '  note: """\n    a\n    b\n  """\n');
    const clean = await build({ "a.prime": text });
    const saved = `\ufeff${text.replaceAll("\n", "\r\n")}`;
    for (const content of [saved, Buffer.from(saved, "utf16le")]) {
      const other = await build({ "a.prime": content });
      expect([other.atoms, other.text(0, "full"), other.faults]).toEqual([clean.atoms, clean.text(0, "full"), []]);
    }
  });

  it("has its faults reported at the field concerned", async () => {
    const { faults } = await build({ "a.prime": term("A", "  status: old\n  related: [\n    @p/gone,\n  ]\n") });
    expect(faults).toEqual(["a.prime:4:11 atom/invalid-value", "a.prime:6:5 graph/unresolved-id"]);
  });

  it("builds with an unknown kind, a kind field, and a domain's own contract keys", async () => {
    const { faults, text } = await build({
      "a.prime": "widget A { id: a, size: 3 }",
      "b.prime": `persona B { description: B., posture: calm, kind: house style
        composition: { must-avoid: ["pure black #000"], fonts: { body: serif } } }`,
    });
    expect(faults).toEqual(["a.prime:1:1 atom/unknown-kind"]);
    expect(text(0, "full")).toContain("size: 3");
    for (const kept of ["kind: house style", "pure black #000", "body: serif"]) expect(text(1, "full")).toContain(kept);
  });

  it("has what to do in its core, and names the rest", async () => {
    const { text } = await build({
      "a.prime": term("A", `  notes: ${"Some history. ".repeat(90)}\n  checks: [It is dry]\n`),
    });
    expect(text(0, "core")).toBe(
      "# A\n\nAbout it.\n\ndefinition: 词 слово\n\nchecks: It is dry\n\nMore in full: notes.\n",
    );
  });

  it("keeps its verb in a summary that drops an aside", async () => {
    const claim = `Names of types — ${"classes, enums, ".repeat(12)}and aliases — are capitalised.`;
    const { text } = await build({ "a.prime": `rule A { claim: "${claim}" }` });
    expect(text(0, "summary")).toBe("Names of types are capitalised.\n");
  });
});

describe("a file of several atoms", () => {
  it("makes each an atom in its own right", async () => {
    const { atoms, faults, text } = await build({
      "a.prime": `method A { description: A., steps: [one], version: 2.0.0, status: experimental }
method B { description: B., extends: @p/method-a }
term C { description: C. }`,
    });
    expect(atoms.map(({ id, parent, version, source }) => [id, parent, version, source.lines])).toEqual([
      ["@p/method-a", undefined, "2.0.0", [1, 1]],
      ["@p/method-b", undefined, "0.0.0", [2, 2]],
      ["@p/term-c", undefined, "0.0.0", [3, 3]],
    ]);
    expect(text(1, "full")).toContain("1. one");
    expect(faults).toEqual(["a.prime:3:1 atom/missing-field"]);
  });

  it("loses only the atom with a bad id or edge, but all of them to a syntax error", async () => {
    const { atoms, faults } = await build({
      "a.prime": term("A", "  related: [@p/gone]\n") + term("B") + term("B"),
      "b.prime": term("C") + term("D", "  stray\n"),
    });
    expect(atoms.map(({ id }) => id)).toEqual(["@p/term-b"]);
    expect(faults).toEqual([
      "a.prime:4:13 graph/unresolved-id",
      "a.prime:10:1 atom/duplicate-id",
      "b.prime:8:3 prime/invalid-syntax",
    ]);
  });
});

describe("a repo of .prime files", () => {
  it("fails on a file in which no atom can be read", async () => {
    const { ok, faults } = await build({ "a.prime": "// a\n  rule {", "b.prime": term("B"), "c.prime": "// empty" });
    expect([ok, faults]).toEqual([false, ["a.prime:2:3 prime/invalid-syntax"]]);
  });

  it("compiles neither its README nor a skill's template", async () => {
    const template = { "skills/s/SKILL.md": skill("s"), "skills/s/atom.prime": "<kind> <Name>" };
    expect((await build(template)).faults).toEqual([]);
    expect((await build({ "README.md": "# Hello", "a.prime": term("A") })).atoms).toHaveLength(1);
  });

  it("is built, checked and shown by the command", () => {
    const cwd = tempRepo();
    cpSync(examplePath("prime"), cwd, { recursive: true });
    expect(skillpress(["build", "--strict"], { cwd }).status).toBe(0);
    expect(skillpressJson(["check"], { cwd }).json).toMatchObject({ diagnostics: [], summary: { files_checked: 5 } });
    expect(skillpress(["show", "@bike/term-pinch-flat"], { cwd }).stdout).toContain('a "snake bite"');
    expect(readTree(join(cwd, "dist/sources/primes"))).toEqual(readTree(join(cwd, "primes")));
    expect(skillpress(["build", "--out", "primes"], { cwd }).stderr).toContain("holds sources");
  });
});

describeCorpora("prime-web-style", () => {
  it("has the ids, kinds and edges of its compiled folder, and each field once in full", async () => {
    const root = corpusPath("prime-web-style");
    const { ok, manifest, artifacts } = await compile({ root });
    const tree = readTree(root);
    const theirs = Object.keys(tree)
      .filter((path) => path.endsWith("/atom.yaml"))
      .map((path) => parseYaml(tree[path]));
    const atoms = manifest?.atoms ?? [];
    expect([ok, atoms.length]).toEqual([true, 20]);
    expect(atoms.map(({ id, kind, edges }) => ({ id, kind, edges }))).toEqual(
      theirs.map(({ id, kind, relations }) => ({ id, kind, edges: relations })),
    );

    for (const { id, source } of atoms) {
      const full = String(artifacts.get(`${id}/chunks/full.md`)?.content).replace(source.path, "");
      const times = (text: string) => full.split(text).length - 1;
      // Read apart from the parser: these files have one field, item or line of a block to a line.
      for (const line of tree[source.path].split("\n").filter((line) => line.startsWith("  "))) {
        const [, name, rest = line.trim()] = /^ {2}([a-z-]+): (.*)/.exec(line) ?? [];
        if (name) expect(times(`\n${name}:`), `${id} ${name}`).toBe(/^(label|description)$/.test(name) ? 0 : 1);
        const quoted = /^(".+"),?$/.exec(rest)?.[1];
        if (quoted === '"""') continue;
        if (quoted) expect(times(JSON.parse(quoted)), `${id} ${rest}`).toBe(1);
        else expect(full).toContain(rest.replace(/^\[|[\],]$/g, ""));
      }
    }
  });
});
