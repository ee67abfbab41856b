import { readChecksums } from "@skillpress/model/formats/checksums";
import { sha256 } from "@skillpress/model/hash";
import { foldCase } from "@skillpress/model/ids";
import { projectionPaths } from "@skillpress/model/layout";
import { countTokens } from "@skillpress/model/tokens";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readIndex } from "../../../test/support/read-index.ts";
import { withTextArtifacts } from "../src/driver/as-text.ts";
import { emit } from "../src/emit/emit.ts";
import { plainTools } from "../src/emit/tools.ts";
import { BUILT_IN_PASSES } from "../src/passes/list.ts";
import { rootIndexTokens } from "../src/result.ts";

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
  const graph = { nodes: texts.map((draft) => ({ draft })), files: [] };
  const settings = { pack, indexBudget, layout: "prime" };
  const contents = { settings, graph, manifest, sources, subjects: new Map(), pinSets: new Map(), diagnostics: [] };
  const artifacts = await emit(BUILT_IN_PASSES, contents, plainTools());
  return withTextArtifacts({ artifacts, indexTokens: rootIndexTokens(artifacts) });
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

test("folds sections under their document, whose gist gives their headings", async () => {
  const documents = range(3).map((n) => atom(`@k/stock--d${n}`, { role: "document", parent: "@k/stock" }));
  const parts = documents.flatMap((each) => sections(each, 8)).map((part, n) => ({ ...part, name: `Step ${n}` }));
  const { root, files } = await crawl([atom("@k/stock"), ...documents, ...parts], 700);
  const { listed } = files.get(root.listed[0].href);
  expect(listed.map(({ href }) => files.get(href).listed.length)).toEqual([8, 8, 8]);
  expect(listed[1].summary).toContain("Step 8, Step 9");
});

test("leaves a section's heading out of its gist, since its id has it", async () => {
  const skill = atom("@k/stock");
  const parts = sections(skill, 8).map((part) => ({ ...part, name: "Skim", description: "Skim: Lift off the foam." }));
  const { root, files } = await crawl([skill, ...parts], 400);
  expect(files.get(root.listed[0].href).listed[0].summary).toBe("Lift off the foam.");
});

test("lists a short document's sections beside it, which saves a file", async () => {
  const document = atom("@k/stock--notes", { role: "document", parent: "@k/stock" });
  const { files } = await crawl([atom("@k/stock"), document, ...sections(document, 8)], 500);
  expect([...files.values()].map(({ listed }) => listed.length)).toEqual([1, 9]);
});

test("cuts a long list of parts into pages, and names each part so that a reader can skip them", async () => {
  const skill = atom("@k/stock");
  const parts = sections(skill, 40);
  const { root, files } = await crawl([skill, ...parts], 1000);
  const { clusters } = files.get(root.listed[0].href);
  expect(clusters.flatMap(({ prefix, names }) => names.split(" ").map((name) => prefix + name))).toEqual(
    parts.map(({ id }) => id),
  );
  expect(clusters.map(({ href }) => files.get(href).listed.length)).toEqual([8, 8, 8, 8, 8]);
});

test("sheds inferred edges before it shortens a summary", async () => {
  const declared = { type: "requires", target: "@k/b" };
  const atoms = [
    atom("@k/a", { edges: [declared, { type: "see-also", target: "@k/b", inferred: true }] }),
    atom("@k/b"),
  ];
  const { root } = await crawl(atoms, (await crawl(atoms, "none")).indexTokens - 1);
  expect(root.listed.map(({ edges }) => edges)).toEqual([[declared], []]);
  expect(root.listed.map(({ summary }) => summary)).toEqual(atoms.map(({ description }) => description));
});

const SUBJECTS = {
  bread: "flour yeast crust oven dough",
  cheese: "milk rennet curd whey rind",
  coffee: "beans grinder espresso roast crema",
  fish: "fillet scales brine salmon trout",
  pasta: "semolina noodles ravioli sauce colander",
  pickles: "vinegar jars cucumber dill mustard",
};

/** Skills in one domain, on six subjects in turn. */
function pantry(count) {
  return range(count).map((n) => {
    const [subject, words] = Object.entries(SUBJECTS)[n % 6];
    const description = `Use this skill when the user wants ${subject} with ${words}. Weigh, taste, season and label it for the larder, then clean the bench.`;
    return atom(`@k/${subject}-${n}`, { description });
  });
}

test("lists 150 skills in the root with gists of an even size, and puts agents behind a link", async () => {
  const skills = pantry(150).map((skill, n) => ({ ...skill, domain: `plugin-${n % 40}` }));
  const agents = range(200).map((n) => atom(`@k/agent-${n}`, { role: "agent" }));
  const { root } = await crawl([...agents, ...skills, ...skills.flatMap((skill) => sections(skill, 1))], 8000);
  expect(root.listed.map(({ id }) => id).sort()).toEqual(skills.map(({ id }) => id).sort());
  const sizes = root.listed.map(({ summary }) => summary.length);
  expect(Math.min(...sizes)).toBeGreaterThan(30);
  expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThan(20);
  expect(root.listed[0].summary).toMatch(/^flour yeast crust/);
  expect(root.clusters.at(-1).href).toBeDefined();
});

test("gives plugins of one skill a shared cluster before it takes their atoms out of the root", async () => {
  const skills = pantry(180).map((skill, n) => ({ ...skill, domain: `the-plugin-${n}` }));
  const { root } = await crawl(skills, 8000);
  expect(root.clusters.map(({ name, atoms }) => [name, atoms.length])).toEqual([["the-plugin-0 … the-plugin-99", 180]]);
});

test("gives 420 skills a line each in the root, by topic", async () => {
  const { root, files } = await crawl(pantry(420), 8000);
  expect(root.clusters.flatMap(({ lines }) => lines)).toHaveLength(420);
  for (const { name, prefix, lines, href } of root.clusters) {
    const subject = /^cooking: (\w+)/.exec(name)[1];
    expect(lines.map((line) => prefix + line.split(":")[0])).toEqual(files.get(href).listed.map(({ id }) => id));
    for (const line of lines) expect(line).toMatch(new RegExp(`^${subject}-\\d+: ${SUBJECTS[subject]}`));
  }
});

test("keeps names in the root when gists do not fit", async () => {
  const skills = pantry(60);
  const { clusters } = (await crawl(skills, 700)).root;
  expect(clusters.flatMap(({ prefix, names }) => names.split(" ").map((name) => prefix + name)).sort()).toEqual(
    skills.map(({ id }) => id).sort(),
  );
});

test("names every skill before any agent", async () => {
  const skills = range(100).map((n) => atom(`@k/skill${n}`));
  const agents = range(200).map((n) => atom(`@k/agent-${n}`, { role: "agent" }));
  const names = (await crawl([...agents, ...skills], 1000)).root.clusters.flatMap(
    (each) => each.names?.split(/;? (?!more)/) ?? [],
  );
  expect(names.filter((name) => name.startsWith("skill"))).toHaveLength(100);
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

test("topics lose no skill, and do not depend on the order of the atoms", async () => {
  const words = fc.array(fc.constantFrom("salt", "Salted", "not", "<b>", "汤，", "борщ", "2", "the", "x".repeat(90)));
  const skills = fc
    .array(words, { minLength: 41, maxLength: 120 })
    .map((lists) => lists.map((list, n) => atom(`@k/s${n}`, { description: list.join(" ") })));
  await fc.assert(
    fc.asyncProperty(skills, fc.integer({ min: 300, max: 4000 }), async (atoms, budget) => {
      expect((await crawl(atoms.toReversed(), budget)).files).toEqual((await crawl(atoms, budget)).files);
    }),
    { seed: 1, numRuns: 15 },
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
