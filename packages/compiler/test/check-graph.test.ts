import type { Verb } from "@skillpress/model/verbs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { LinkedAtom } from "../src/link/linked-atom.ts";
import { checkGraph } from "../src/validate/check-graph.ts";

interface Spec {
  include?: number[];
  avoid?: number[];
  when?: [condition: string, target: number][];
  edges?: [Verb, number][];
}

const id = (index: number) => `@p/${index}`;
const range = (length: number) => Array.from({ length }, (_, index) => index);

/** An atom's id is its place in the list. A number past the end stands for an atom of another pack. */
function link(specs: Spec[]): LinkedAtom[] {
  return specs.map(({ include = [], avoid = [], when = [], edges = [] }, index) => {
    const at = { file: `${index}.md`, line: 1, column: 1 };
    const to = (target: number) => ({ target: id(target), at });
    return {
      id: id(index),
      kind: "method",
      role: "atom",
      at,
      kindIsInferred: false,
      edges: edges.map(([type, target]) => ({ type, ...to(target) })),
      contract: {
        "must-include": include.map(to),
        "must-avoid": avoid.map(to),
        "conditionally-required": when.map(([condition, target]) => ({ when: condition, include: [to(target)] })),
      },
    };
  });
}

function check(specs: Spec[]) {
  const faults = checkGraph(link(specs));
  const errors = faults.filter(({ diagnostic }) => diagnostic.severity === "error");
  return { diagnostics: faults.map(({ diagnostic }) => diagnostic), broken: new Set(errors.flatMap(({ ids }) => ids)) };
}

describe("the proof, against a naive one", () => {
  const CONDITIONS = ["a:1", "a:2", "b:1", "c:1"];
  const PAIRS = CONDITIONS.flatMap((x) => CONDITIONS.filter((y) => x.charAt(0) < y.charAt(0)).map((y) => [x, y]));

  function closure(specs: Spec[], start: number, conditions: string[]) {
    const held = new Set([start]);
    for (const index of held) {
      const { include = [], when = [] } = specs[index] ?? {};
      for (const target of include) held.add(target);
      for (const [condition, target] of when) if (conditions.includes(condition)) held.add(target);
    }
    return [...held];
  }

  function clashes(specs: Spec[], start: number, conditions: string[]) {
    const held = closure(specs, start, conditions);
    const banned = held.flatMap((index) => [
      ...(specs[index]?.avoid ?? []),
      ...(specs[index]?.edges ?? []).map(([, target]) => target),
    ]);
    return held.filter((index) => banned.includes(index));
  }

  const few = <Value>(value: fc.Arbitrary<Value>, maxLength: number) => fc.array(value, { maxLength });
  const rarely = <Value>(value: fc.Arbitrary<Value>) =>
    fc.oneof({ weight: 4, arbitrary: fc.constant([] as Value[]) }, { weight: 1, arbitrary: few(value, 2) });
  const anyAtom = fc.noBias(fc.nat(11));
  const corpora = fc.array(
    fc.record({
      include: few(anyAtom, 1),
      avoid: rarely(anyAtom),
      when: few(fc.tuple(fc.constantFrom(...CONDITIONS), anyAtom), 3),
      edges: rarely(fc.tuple(fc.constantFrom<Verb>("conflicts", "contradicts"), anyAtom)),
    }),
    { minLength: 10, maxLength: 10 },
  );
  const RUNS = { seed: 2, numRuns: 300 };

  it("reports only true clashes, each in its smallest closure and under its fewest conditions", () => {
    const severities = new Set();
    const property = fc.property(corpora, (specs) => {
      for (const { message, severity, hint } of check(specs).diagnostics) {
        const root = Number(/oading @p\/(\d+)/.exec(message)?.[1]);
        const conditions = CONDITIONS.filter((condition) => message.includes(`"${condition}"`));
        const inner = closure(specs, root, conditions).filter((at) => !closure(specs, at, conditions).includes(root));
        const older = [
          ...inner.flatMap((at) => clashes(specs, at, conditions)),
          ...conditions.flatMap((dropped) =>
            clashes(
              specs,
              root,
              conditions.filter((kept) => kept !== dropped),
            ),
          ),
        ];
        expect(clashes(specs, root, conditions).filter((at) => !older.includes(at))).not.toEqual([]);
        expect(severity).toBe(conditions.length === 2 ? "warning" : "error");
        expect(conditions).not.toEqual(["a:1", "a:2"]);
        expect(hint).toBeTruthy();
        for (const [, from, to] of message.matchAll(/@p\/(\d+)(?= -> @p\/(\d+))/g)) {
          expect(closure(specs, Number(from), conditions)).toContain(Number(to));
        }
        severities.add(severity);
      }
    });
    fc.assert(property, RUNS);
    expect(severities).toEqual(new Set(["error", "warning"]));
  });

  it("misses no unsound closure", () => {
    const property = fc.property(corpora, (specs) => {
      const { broken, diagnostics } = check(specs);
      for (const start of range(specs.length)) {
        for (const conditions of [[], ...CONDITIONS.map((condition) => [condition]), ...PAIRS]) {
          if (clashes(specs, start, conditions).length === 0) continue;
          const isReported = (at: string) =>
            broken.has(at) || (conditions.length === 2 && diagnostics.some((d) => d.message.includes(`oading ${at} `)));
          expect(closure(specs, start, conditions).map(id).some(isReported)).toBe(true);
        }
      }
    });
    fc.assert(property, RUNS);
  });

  it("does not depend on the order of the atoms", () => {
    const property = fc.property(corpora, (specs) => {
      expect(checkGraph(link(specs).reverse())).toEqual(checkGraph(link(specs)));
    });
    fc.assert(property, { ...RUNS, numRuns: 50 });
  });
});

describe("large graphs", { timeout: 60_000 }, () => {
  const SIZE = 10_000;
  const chain = () => range(SIZE).map((index): Spec => ({ edges: [["requires", index + 1]] }));

  it("clears a chain in which every atom avoids something else", () => {
    const specs = chain().map((spec, index) => ({ ...spec, avoid: [2 * SIZE + index] }));
    expect(check(specs).diagnostics).toEqual([]);
  });

  it("blames one atom for a clash at the far end of a chain", () => {
    const { diagnostics, broken } = check(chain().with(5000, { include: [5001], avoid: [SIZE - 1] }));
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining("@p/5012 -> ... -> @p/9999.") }]);
    expect(broken).toEqual(new Set([id(5000)]));
  });

  it("prints the whole of a long cycle, once", () => {
    const { diagnostics, broken } = check(chain().with(-1, { edges: [["requires", 0]] }));
    expect(diagnostics.map(({ message }) => message.split(" -> ").length)).toEqual([SIZE + 1]);
    expect(broken.size).toBe(SIZE);
  });

  it("clears a chain of rival values of one key", () => {
    const links = range(SIZE / 2).map((at): Spec => ({ include: [at + 1], when: [[`k:${at}`, SIZE / 2 + 1 + at]] }));
    const rivals = range(SIZE / 2).map((at): Spec => ({ avoid: [SIZE / 2 + 2 + at] }));
    expect(check([...links, {}, ...rivals]).diagnostics).toEqual([]);
  });

  it("finds the one clash in a dense graph", () => {
    const specs = range(400).map((index) => ({
      include: range(400).slice(index + 1),
      avoid: [...range(200).map((other) => 1000 + other), ...(index === 200 ? [399] : [])],
    }));
    expect(check(specs).diagnostics).toMatchObject([
      { message: "Loading @p/200 loads @p/399, which it must avoid: @p/200 -> @p/399." },
    ]);
  });

  it("keeps the report short when everything in a closure conflicts", () => {
    const rivals = range(200).map((at): Spec => ({ edges: range(at).map((other) => ["conflicts", other]) }));
    expect(check([...rivals, { include: range(200) }]).diagnostics).toHaveLength(10);
  });
});
