import type { Atom, Edge } from "@skillpress/model/atom";
import { lookUpIn } from "@skillpress/model/atom-lookup";
import { projectionPaths } from "@skillpress/model/layout";
import { Graph } from "@skillpress/runtime/resolve/graph";
import { select } from "@skillpress/runtime/resolve/select";
import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeVersion } from "../src/diff/bump.ts";
import { diffSnapshots } from "../src/diff/diff.ts";
import { digest } from "../src/diff/digest.ts";
import { toMarkdown } from "../src/diff/markdown.ts";
import type { Snapshot } from "../src/diff/snapshot.ts";
import { viewAround } from "../src/graph/around.ts";
import { treeRows } from "../src/graph/tree.ts";
import { explain } from "../src/graph/why.ts";

const SEEDED = { seed: 8, numRuns: 300 };
const idOf = (place: number): string => `@k/a${place}`;

function atom(place: number, edges: Edge[] = []): Atom {
  const id = idOf(place);
  return {
    ...{ id, kind: "method", role: "skill", name: id, version: "0.0.0", domain: "k", description: "", q: 1, edges },
    content_hash: id,
    tokens: { summary: 1, core: 2, full: 3 },
    projection: projectionPaths(id),
    source: { path: `${place}/SKILL.md`, lines: [1, 1] },
  };
}

function snapshot(atoms: Atom[], files: string[] = []): Snapshot {
  const pack = { name: "@k", version: "1.0.0", description: "", dependencies: {} };
  const hashes = new Map(files.map((path) => [`sources/${path}`, ""]));
  return { pack, atoms, indexTokens: 0, hashes, text: () => "", isExecutable: () => false };
}

const edge = fc.record({
  type: fc.constantFrom<Edge["type"][]>("requires", "requires", "enhances", "related", "conflicts"),
  target: fc.nat(7).map(idOf),
});
const corpus = fc
  .array(fc.array(edge, { maxLength: 3 }), { minLength: 1, maxLength: 8, size: "max" })
  .map((all) => all.map((edges, place) => atom(place, edges)));

test("a tree has one row for each edge, whatever the cycles and filters", () => {
  const options = fc.record({
    dependants: fc.boolean(),
    depth: fc.integer({ min: 1, max: 9 }),
    verbs: fc.constantFrom(undefined, ["all" as const]),
  });
  const property = fc.property(corpus, options, (atoms, chosen) => {
    const view = viewAround(new Graph(lookUpIn(atoms)), atoms, [idOf(0)], chosen);
    expect(treeRows(view)).toHaveLength(view.edges.length + 1);
  });
  fc.assert(property, SEEDED);
});

test("why says that an atom loads exactly when the resolver loads it", () => {
  const property = fc.property(corpus, fc.nat(7), (atoms, place) => {
    const [graph, from] = [new Graph(lookUpIn(atoms)), atoms.slice(0, 1)];
    const { status, edges } = explain(graph, from, [idOf(place)]);
    const resolved = () => select(graph, { atoms: from, hits: [], intent: {}, budget: Number.POSITIVE_INFINITY });
    if (status === "required") expect(resolved().loads.get(idOf(place))?.distance).toBe(edges.length);
    else if (status === "optional") expect(resolved().loads.has(idOf(place))).toBe(true);
    else if (explain(graph, from, [idOf(0)]).status === "refused") expect(resolved).toThrow();
    else expect(resolved().loads.has(idOf(place))).toBe(false);
  });
  fc.assert(property, SEEDED);
});

test("a chain of 10,000 atoms prints short rows", () => {
  const atoms = Array.from({ length: 10_000 }, (_, place) =>
    atom(place, [{ type: "requires", target: idOf(place + 1) }]),
  );
  const rows = treeRows(viewAround(new Graph(lookUpIn(atoms)), atoms, [idOf(0)], {}));
  expect(new Set(rows.map(({ id }) => id)).size).toBe(10_001);
  expect(rows.length).toBeLessThan(11_000);
  expect(rows.every(({ lead }) => lead.length < 50)).toBe(true);
});

test("a diff is empty against itself, and mirrors when turned round", () => {
  const property = fc.property(corpus, corpus, (a, b) => {
    expect(diffSnapshots(snapshot(a), snapshot([...a].reverse())).bump).toBe("none");
    const [there, back] = [diffSnapshots(snapshot(a), snapshot(b)), diffSnapshots(snapshot(b), snapshot(a))];
    expect(there.atoms.added.map(({ id }) => id)).toEqual(back.atoms.removed.map(({ id }) => id));
    expect(there.edges.added.map(({ bump: _, ...rest }) => rest)).toEqual(
      back.edges.removed.map(({ bump: _, ...rest }) => rest),
    );
    expect(there.bump === "major").toBe(b.length < a.length);
  });
  fc.assert(property, SEEDED);
});

test("Markdown is bounded, and a file's name stays in its cell", () => {
  const files = Array.from({ length: 5000 }, (_, place) => `${place}|\`<b>\n\\|.sh`);
  const text = toMarkdown(digest(diffSnapshots(snapshot([]), snapshot([], files))), Number.POSITIVE_INFINITY);
  expect(text.length).toBeLessThan(60_000);
  expect(text).toContain("| added | `` 0\\|`<b> \\ \\|.sh `` |  | patch |");
  expect(text).toMatch(/And [\d,]+ more/);
});

test.each([
  ["1.2.3", "major", "2.0.0", "1.9.0"],
  ["1.2.3", "minor", "1.3.0-rc.1", "1.2.4"],
  ["1.2.3", "patch", "1.2.4", "1.2.3+build"],
  ["1.2.3", "none", "1.2.3", "1.2.2"],
  ["0.2.3", "major", "0.3.0", "0.2.4"],
  ["0.2.3", "minor", "0.2.4", "0.2.3"],
  ["0.0.3", "major", "0.0.4", "0.0.3"],
  ["2.0.0-rc.1", "major", "2.0.0-rc.2", "2.0.0-rc.1"],
  ["1.3.0-rc.1", "major", "2.0.0", "1.3.0"],
] as const)("after %s, a %s change allows %s but not %s", (old, bump, enough, tooLittle) => {
  expect([enough, tooLittle].map((next) => judgeVersion(old, next, bump).sufficient)).toEqual([true, false]);
});
