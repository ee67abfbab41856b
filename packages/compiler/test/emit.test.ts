import { readChecksums } from "@skillpress/model/formats/checksums";
import { readIndex } from "@skillpress/model/formats/read-index-xml";
import { sha256 } from "@skillpress/model/hash";
import { foldCase } from "@skillpress/model/ids";
import { projectionPaths } from "@skillpress/model/layout";
import { countTokens } from "@skillpress/model/tokens";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withTextArtifacts } from "../src/emit/as-text.ts";
import { emit } from "../src/emit/emit.ts";

const file = (text) => ({ content: Buffer.from(text) });
const range = (length) => [...Array(length).keys()];

function atom(id, fields = {}) {
  return {
    ...{ id, kind: "method", role: "skill", name: id, version: "0.0.0", domain: "cooking", q: 4, content_hash: "0" },
    description: "Make a clear stock from bones, and keep it just below the boil for four hours.",
    tokens: { summary: 5, core: 50, full: 100 },
    projection: projectionPaths(id),
    source: { path: "SKILL.md", lines: [1, 9] },
    edges: [],
    ...fields,
  };
}

function sections(parent, count) {
  return range(count).map((n) =>
    atom(`${parent.id}--s${n}`, {
      role: "section",
      parent: parent.id,
      domain: parent.domain,
      source: { path: "SKILL.md", lines: [n + 1, n + 1] },
    }),
  );
}

async function run(atoms, indexBudget, sources = new Map()) {
  const pack = { name: "@k", version: "1.0.0", description: "", dependencies: {} };
  const manifest = { format: 1, name: "@k", version: "1.0.0", tokenizer: "o200k_base", atoms, files: [] };
  const texts = atoms.map(({ description: summary }) => ({
    projections: { summary, files: { summary: file(summary), core: file("C"), full: file("F") } },
    terms: { counts: new Uint32Array(), lengths: [] },
  }));
  const offline = { subjects: new Map(), pinSets: new Map() };
  return withTextArtifacts(await emit({ pack, manifest, texts, sources, indexBudget, offline }));
}

/** Follows every href as a reader would, checking all that any layout promises. */
async function crawl(atoms, budget) {
  const { artifacts, indexTokens } = await run(atoms, budget);
  const paths = ["_index.xml"];
  const files = new Map();
  const ids = [];
  for (const path of paths) {
    const xml = artifacts.get(path).content;
    const { total, totalTokens, clusters } = readIndex(xml);
    if (budget !== "none") expect(countTokens(xml)).toBeLessThanOrEqual(budget);
    expect([total, totalTokens]).toEqual([atoms.length, atoms.length * 100]);
    const listed = clusters.flatMap((cluster) => cluster.atoms);
    files.set(path, { clusters, listed });
    ids.push(...listed.map(({ id }) => id));
    paths.push(...[...clusters, ...listed].flatMap(({ href }) => href ?? []));
  }
  expect(ids.sort()).toEqual(atoms.map(({ id }) => id).sort());
  expect(paths.toSorted()).toEqual([...artifacts.keys()].filter((path) => path.endsWith(".xml")).sort());
  expect(new Set(paths.map(foldCase)).size).toBe(paths.length);
  expect(paths.slice(1).filter((path) => !/^index\/(?!con\.)[\p{L}\p{M}\p{N}_-]{1,110}\.xml$/u.test(path))).toEqual([]);
  expect(indexTokens).toBe(countTokens(artifacts.get("_index.xml").content));
  return { root: files.get("_index.xml"), files, indexTokens };
}

test("writes every artifact, and a checksum of each", async () => {
  const script = { content: Buffer.from("#!/bin/sh\n"), executable: true };
  const atoms = [atom("@k/a", { edges: [{ type: "requires", target: "@j/b" }] }), atom("@j/b")];
  const { artifacts } = await run(atoms, 8000, new Map([["a/run.sh", script]]));
  const folder = (id) =>
    ["atom.yaml", "chunks/core.md", "chunks/full.md", "chunks/summary.md"].map((f) => `${id}/${f}`);
  const others = [
    ...folder("@j/b"),
    ...folder("@k/a"),
    "@k/a/graph.yaml",
    "_index.xml",
    "manifest.json",
    "offline/subjects.tsv",
    "pack.yaml",
    "search/index.bin",
    "sources/a/run.sh",
  ];
  expect([...artifacts.keys()].sort()).toEqual([...others, "SHA256SUMS"].sort());
  expect([...readChecksums(artifacts.get("SHA256SUMS").content)]).toEqual(
    others.map((path) => [path, sha256(artifacts.get(path).content)]),
  );
  expect(artifacts.get("sources/a/run.sh")).toMatchObject(script);
  expect(artifacts.get("@k/a/chunks/core.md").content).toBe("C");
  expect(artifacts.get("pack.yaml").content).toContain('atoms: 2\nnamespaces: ["@j", "@k"]');
});

test("is flat up to the last token that fits, and folds parts in reading order after that", async () => {
  const skill = atom("@k/stock");
  const atoms = [...sections(skill, 12).reverse(), skill];
  const exact = (await crawl(atoms, "none")).indexTokens;
  expect((await crawl(atoms, exact)).files.size).toBe(1);
  const { root, files } = await crawl(atoms, exact - 1);
  expect(root.listed).toMatchObject([{ id: "@k/stock", href: "index/stock.xml" }]);
  expect(files.get("index/stock.xml").listed.map(({ id }) => id)).toEqual(range(12).map((n) => `@k/stock--s${n}`));
});

test("folds sections under their document when the skill's sub-index is too large", async () => {
  const documents = range(3).map((n) => atom(`@k/stock--d${n}`, { role: "document", parent: "@k/stock" }));
  const { files } = await crawl(
    [atom("@k/stock"), ...documents, ...documents.flatMap((each) => sections(each, 8))],
    700,
  );
  expect(files.get("index/stock.xml").listed.map(({ href }) => href)).toEqual(
    range(3).map((n) => `index/stock-d${n}.xml`),
  );
});

test("sheds inferred edges before it folds a cluster", async () => {
  const declared = { type: "requires", target: "@k/b" };
  const atoms = [
    atom("@k/a", { edges: [declared, { type: "see-also", target: "@k/b", inferred: true }] }),
    atom("@k/b"),
  ];
  const { root } = await crawl(atoms, (await crawl(atoms, "none")).indexTokens - 1);
  expect(root.listed.map(({ edges }) => edges)).toEqual([[declared], []]);
});

test("keeps the names of a folded cluster in the root, and lists a small one in place", async () => {
  const atoms = [
    ...range(10).map((n) => atom(`@k/s${n}`)),
    ...range(2).map((n) => atom(`@k/b${n}`, { domain: "baking" })),
  ];
  expect((await crawl(atoms, 600)).root.clusters).toMatchObject([
    { name: "baking", atoms: [{ id: "@k/b0" }, { id: "@k/b1" }] },
    {
      name: "cooking",
      href: "index/_cooking.xml",
      prefix: "@k/",
      names: range(10)
        .map((n) => `s${n}`)
        .join(" "),
      atoms: [],
    },
  ]);
});

test("spends spare room on skills before agents", async () => {
  const atoms = ["agent", "skill"].flatMap((role) =>
    range(6).map((n) => atom(`@k/${role}${n}`, { role, domain: role })),
  );
  const { root } = await crawl(atoms, (await crawl(atoms, "none")).indexTokens - 1);
  expect(root.listed.map(({ id }) => id)).toEqual(range(6).map((n) => `@k/skill${n}`));
});

test("names every skill before any agent", async () => {
  const skills = range(30).map((n) => atom(`@k/skill${n}`));
  const agents = range(200).map((n) => atom(`@k/agent-${n}`, { role: "agent" }));
  const names = (await crawl([...agents, ...skills], 1000)).root.clusters.flatMap(
    (each) => each.names?.split(/;? (?!more)/) ?? [],
  );
  expect(names.filter((name) => name.startsWith("skill"))).toHaveLength(30);
  expect(names).toContainEqual(expect.stringMatching(/^\+\d+ more$/));
});

test("names a thousand one-skill plugins in the root", async () => {
  const atoms = range(1000).map((n) => atom(`@p${n}/tool-${n}`, { domain: `tool-${n}` }));
  expect((await crawl(atoms, 8000)).root.clusters.flatMap(({ names }) => names.split("; "))).toHaveLength(1000);
});

test("stacks pages of pages for thousands of domains", async () => {
  const { root, files } = await crawl(
    range(2000).map((n) => atom(`@k/s${n}`, { domain: `d${n}` })),
    600,
  );
  expect(files.get(root.clusters[0].href).listed).toEqual([]);
});

test("lists an atom whose edges or domain alone would overflow a file", async () => {
  const edges = range(500).map((n) => ({ type: "includes", target: `@other/m${n}` }));
  const { root } = await crawl([atom("@k/all", { edges, domain: "long ".repeat(5000) })], 500);
  expect(root.listed).toMatchObject([{ id: "@k/all", edges: [] }]);
});

test.each([10, 100])("refuses a budget of %i", async (budget) => {
  const atoms = range(50).map((n) => atom(`@k/s${n}`));
  await expect(run(atoms, budget)).rejects.toThrow(expect.objectContaining({ code: "index-budget-too-small" }));
});

const corpus = fc
  .array(
    fc.record({
      name: fc.constantFrom("a", "A_", "a-2", "page", "技能", "_con"),
      domain: fc.oneof(fc.constantFrom("a", "A", "a-2", "con", "../..", "<&>", "", "页"), fc.string({ maxLength: 5 })),
      role: fc.constantFrom("skill", "agent", "atom"),
      description: fc.string({ unit: "grapheme", maxLength: 8 }),
      edges: fc.array(fc.constantFrom({ inferred: true }, {}), { maxLength: 12 }),
      own: fc.nat(12),
      documents: fc.array(fc.nat(15), { maxLength: 2 }),
    }),
    { maxLength: 25, size: "max" },
  )
  .map((tops) =>
    tops.flatMap(({ name, own, documents, edges, ...fields }, n) => {
      const top = atom(`@s${n}/${name}`, {
        ...fields,
        edges: edges.map((e) => ({ type: "related", target: "@k/x", ...e })),
      });
      const parts = documents.flatMap((count, d) => {
        const document = atom(`${top.id}--d${d}`, { role: "document", parent: top.id });
        return [document, ...sections(document, count)];
      });
      return [top, ...sections(top, own), ...parts];
    }),
  );

test("at any budget, every atom is reachable and every file fits", async () => {
  const budget = fc.oneof(fc.integer({ min: 250, max: 600 }), fc.integer({ min: 600, max: 9000 }));
  await fc.assert(
    fc.asyncProperty(corpus, budget, async (atoms, tokens) => void (await crawl(atoms, tokens))),
    { seed: 1, numRuns: 50 },
  );
});

test("a tiny budget is either met or refused", async () => {
  await fc.assert(
    fc.asyncProperty(corpus, fc.integer({ min: 1, max: 250 }), async (atoms, budget) => {
      try {
        await crawl(atoms, budget);
      } catch (error) {
        if (error.code !== "index-budget-too-small") throw error;
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("the indexes do not depend on the order of the atoms", async () => {
  const indexes = async (atoms) =>
    new Map([...(await run(atoms, 400)).artifacts].filter(([path]) => path.endsWith(".xml")));
  await fc.assert(
    fc.asyncProperty(
      corpus,
      async (atoms) => void expect(await indexes(atoms.toReversed())).toEqual(await indexes(atoms)),
    ),
    { seed: 1, numRuns: 10 },
  );
});
