import { lookUpIn } from "@skillpress/model/atom-lookup";
import { SkillpressError } from "@skillpress/model/error";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Graph } from "../src/resolve/graph.ts";
import { toResolution } from "../src/resolve/resolution.ts";
import { select } from "../src/resolve/select.ts";

const SIZE = 10;
const RUNS = { seed: 3, numRuns: 1000 };
const id = (index) => `@t/a${index}`;
const index = fc.nat(SIZE - 1);
const few = fc.array(index, { maxLength: 2 });
const rare = fc.oneof({ weight: 9, arbitrary: fc.constant([]) }, { weight: 1, arbitrary: fc.tuple(index) });

function atom(at, { size = 100, requires = [], include = [], when = [], avoid = [], section = false, ...verbs }) {
  const edges = (type, targets) => targets.map((target) => ({ type, target: id(target) }));
  const others = (targets = []) => targets.filter((target) => target !== at);
  const inFirst = section && at > 0;
  return {
    id: id(at),
    kind: "method",
    name: `a${at}`,
    role: inFirst ? "section" : "skill",
    parent: inFirst ? id(0) : undefined,
    source: { path: inFirst ? "0.md" : `${at}.md`, lines: inFirst ? [at, at] : [1, SIZE] },
    tokens: { summary: 10, core: 11 + (size >> 2), full: 20 + size },
    projection: { summary: "s", core: "c", full: "f" },
    edges: [
      ...edges(
        "requires",
        requires.filter((target) => target < at),
      ),
      ...["conflicts", "contradicts", "enhances"].flatMap((verb) => edges(verb, others(verbs[verb]))),
    ],
    contract: {
      "must-include": include.map(id),
      "must-avoid": others(avoid).map(id),
      "conditionally-required": [{ when: "os:mac", include: when.map(id) }],
    },
  };
}

const shape = fc.record({
  size: fc.nat(400),
  section: fc.constantFrom(true, false, false),
  requires: few,
  enhances: few,
  ...{ include: rare, when: rare, avoid: rare, conflicts: rare, contradicts: rare },
});
const scenario = fc.record({
  atoms: fc.array(shape, { minLength: SIZE, maxLength: SIZE }).map((shapes) => shapes.map((s, at) => atom(at, s))),
  picks: fc.uniqueArray(index, { minLength: 1, maxLength: 3 }),
  asQuery: fc.boolean(),
  level: fc.constantFrom(undefined, undefined, "summary", "core", "full"),
  budget: fc.oneof(fc.nat(150), fc.nat(1200), fc.constant(Number.POSITIVE_INFINITY)),
  mac: fc.boolean(),
});

function run({ atoms, picks, asQuery = false, level, budget, mac }) {
  const picked = picks.map((at) => atoms[at]);
  const hits = asQuery ? picked.map((atom) => ({ atom, joins: true })) : [];
  try {
    const wanted = { atoms: asQuery ? [] : picked, hits, level, budget, intent: { os: mac ? "mac" : "linux" } };
    return toResolution(select(new Graph(lookUpIn(atoms)), wanted));
  } catch (error) {
    if (error instanceof SkillpressError) return { error };
    throw error;
  }
}

/** The rules once more, as slowly and plainly as they can be put. */
function oracle({ atoms, mac }) {
  const get = (name) => atoms.find((atom) => atom.id === name);
  const targets = (name, verb) => get(name).edges.flatMap(({ type, target }) => (type === verb ? target : []));
  const needs = (name) => {
    const { parent = [], contract } = get(name);
    const conditional = mac ? contract["conditionally-required"][0].include : [];
    return [parent, targets(name, "requires"), contract["must-include"], conditional].flat();
  };
  const closure = (names) => {
    const grown = [...new Set([...names, ...names.flatMap(needs)])];
    return grown.length === new Set(names).size ? grown : closure(grown);
  };
  const any = (names, against) => names.some((name) => against(name).some((other) => names.includes(other)));
  const conflicted = (names) => any(names, (n) => [...targets(n, "conflicts"), ...get(n).contract["must-avoid"]]);
  const contradicted = (names) => any(names, (name) => targets(name, "contradicts"));
  return { get, targets, needs, closure, conflicted, contradicted };
}

const present = ({ atoms, excluded }) =>
  [...atoms, ...excluded.filter(({ reason }) => reason.startsWith("its text"))].map((atom) => atom.id);

test("every result is closed, conflict-free, ordered, within budget, unrepeated and deterministic", () => {
  const property = fc.property(scenario, (given) => {
    const result = run(given);
    if (result.error) return;
    const { get, targets, needs, closure, conflicted, contradicted } = oracle(given);
    const all = present(result);
    const order = result.atoms.map((atom) => atom.id);
    expect(closure(all).sort()).toEqual([...all].sort());
    expect(conflicted(all)).toBe(false);
    expect(result.warnings.some((text) => text.includes("contradict"))).toBe(contradicted(all));
    expect(result.total_tokens).toBe(result.atoms.reduce((sum, { id, level }) => sum + get(id).tokens[level], 0));
    expect(result.total_tokens).toBeLessThanOrEqual(given.budget);
    const firstIsWhole = result.atoms.some((atom) => atom.id === id(0) && atom.level === "full");
    expect(all.filter((name) => !order.includes(name))).toEqual(all.filter((name) => firstIsWhole && get(name).parent));
    for (const name of firstIsWhole && all.length > order.length ? [] : order) {
      const earlier = needs(name).filter((need) => !closure([need]).includes(name));
      for (const need of [...earlier, ...targets(name, "requires")]) {
        expect(order.indexOf(need)).toBeLessThan(order.indexOf(name));
      }
    }
    for (const { direct, level } of result.atoms) if (direct && given.level) expect(level).toBe(given.level);
    expect(run(given)).toEqual(result);
  });
  fc.assert(property, RUNS);
});

test("ids are refused exactly when they clash or cannot fit, and needed_tokens is the least that works", () => {
  const property = fc.property(scenario, (random) => {
    const given = { ...random, asQuery: false };
    const { closure, conflicted, contradicted } = oracle(given);
    const asked = given.picks.map(id);
    const result = run(given);
    const clash = conflicted(closure(asked)) || asked.some((name) => contradicted(closure([name])));
    expect(result.error?.code === "conflict").toBe(clash);
    if (clash) return;
    if (result.error) {
      const needed = result.error.details.needed_tokens;
      expect(run({ ...given, budget: needed }).total_tokens).toBe(needed);
      expect(run({ ...given, budget: needed - 1 }).error.code).toBe("insufficient-budget");
      if (!given.level) expect(needed).toBeLessThanOrEqual(10 * closure(asked).length);
      return;
    }
    expect(present(result)).toEqual(expect.arrayContaining(closure(asked)));
    const lowered = result.atoms.filter(({ reason }) => reason.includes("lowered"));
    if (lowered.length > 0) expect(present(result)).toHaveLength(closure(asked).length);
    if (lowered.some(({ direct }) => direct)) {
      for (const { direct, level } of result.atoms) if (!direct) expect(level).toBe("summary");
    }
  });
  fc.assert(property, RUNS);
});

test("a chain of 20,000 resolves, and its far end is lowered first", () => {
  const atoms = Array.from({ length: 20_000 }, (_, at) => atom(at, { requires: at > 0 ? [at - 1] : [] }));
  const result = run({ atoms, picks: [19_999], budget: 19_998 * 10 + 36 + 120 });
  expect(result.atoms[0].id).toBe(id(0));
  expect(result.atoms.slice(-3).map(({ level }) => level)).toEqual(["summary", "core", "full"]);
});
