import { KIND_NAMES } from "@skillpress/model/kinds";
import { describe, expect, it } from "vitest";
import { atom, build, contract, skill, to } from "./support/typed-corpus.ts";

describe("targets", () => {
  it("suggests the nearest id for one that does not resolve", async () => {
    const { places, found, ok, manifest } = await build([
      atom("stock", "method", to("requires", "simer")),
      atom("simmer", "term"),
    ]);
    expect(places).toEqual(["error graph/unresolved-id stock.md:5"]);
    expect(found[0]?.hint).toContain("@k/simmer");
    expect([ok, manifest]).toEqual([false, undefined]);
  });

  it("resolves path#anchor, and refuses an anchor that is not there", async () => {
    const requiring = (anchor: string) =>
      build([skill("ship", `requires: ["notes.md#${anchor}"]`), { "ship/notes.md": "# Notes\n\n## Tides\n\nWait.\n" }]);
    expect((await requiring("tides")).edgesOf("ship")).toEqual([{ type: "requires", target: "@k/ship--notes" }]);
    expect((await requiring("tids")).found).toMatchObject([
      { rule: "graph/unresolved-path", severity: "error", hint: 'Did you mean "tides"?' },
    ]);
  });

  it("refuses a name that two skills share", async () => {
    const { places } = await build([skill("a/lint"), skill("b/lint"), skill("c/ship", "requires: [lint]")]);
    expect(places).toEqual(["error graph/ambiguous-name c/ship/SKILL.md:4"]);
  });

  it("prefers a skill of the same plugin", async () => {
    const plugin = (name: string) => ({ [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }) });
    const { places, manifest } = await build([
      ...["a", "b"].flatMap((name) => [plugin(name), skill(`${name}/skills/lint`)]),
      skill("b/skills/ship", "requires: [lint]"),
    ]);
    expect(places).toEqual([]);
    expect(manifest?.atoms.find(({ id }) => id === "@b/ship")?.edges).toEqual([
      { type: "requires", target: "@b/lint" },
    ]);
  });

  it.each([
    ["missing", {}],
    ["draft", skill("lint", "draft: true")],
  ])("drops the edge to a %s skill, with a warning", async (state, other) => {
    const { found, ok, edgesOf } = await build([skill("ship", "requires: [lint]"), other]);
    expect(found).toMatchObject([{ rule: `graph/${state}-skill`, severity: "warning", line: 4 }]);
    expect([ok, edgesOf("ship")]).toEqual([true, []]);
  });

  it("keeps the edge to a pack that is not installed, with a warning", async () => {
    const { found, ok, edgesOf } = await build([atom("a", "method", 'requires: ["@pantry/salt"]')]);
    expect(found).toMatchObject([{ rule: "graph/pack-not-installed", severity: "warning", line: 5 }]);
    expect([ok, edgesOf("a")]).toEqual([true, [{ type: "requires", target: "@pantry/salt" }]]);
  });

  it("warns of a deprecated target, unless it is only linked to", async () => {
    const { places, ok } = await build([
      atom("a", "method", to("related", "old"), contract(to("must-include", "old"))),
      { "b.md": `${atom("b", "method", contract(to("must-avoid", "old")))["b.md"]}\nNot [that](old.md).\n` },
      atom("old", "term", "status: deprecated"),
    ]);
    expect(places).toEqual(["warning graph/deprecated-target a.md:5", "warning graph/deprecated-target a.md:7"]);
    expect(ok).toBe(true);
  });
});

describe("kind rules", () => {
  const ANY = KIND_NAMES as string[];
  const SAME = "same";
  const RULES: [verb: string, from: string[], to: string[] | typeof SAME][] = [
    ["requires", ["method", "pattern", "persona", "rule"], ANY],
    ["includes", ["collection", "scope"], ANY],
    ["conflicts", ANY, ANY],
    ["contradicts", ANY, ANY],
    ["extends", ["type", "persona", "method"], SAME],
    ["specializes", ANY, SAME],
    ["validates-with", ["rule", "fact", "pattern"], ["source", "metric", "check"]],
    ["supplies-to", ["tool", "transform", "method"], ["method", "tool"]],
    ["enhances", ANY, ANY],
    ["related", ANY, ANY],
    ["see-also", ANY, ANY],
    ["derived-from", ANY, ANY],
    ["compatible", ANY, ANY],
    ["relationships", ANY, ANY],
  ];

  it.each(RULES)("judges %s between every two kinds", async (verb, sources, targets) => {
    const entry = (kind: string) =>
      verb === "relationships" ? `{label: near, target: "@k/to-${kind}"}` : `"@k/to-${kind}"`;
    const { places } = await build(
      ANY.flatMap((kind) => [
        atom(`from-${kind}`, kind, `${verb}:`, ...ANY.map((target) => `  - ${entry(target)}`)),
        atom(`to-${kind}`, kind),
      ]),
    );
    const expected = ANY.flatMap((source) =>
      ANY.flatMap((target, index) =>
        sources.includes(source) && (targets === SAME ? source === target : targets.includes(target))
          ? []
          : `error graph/kind-mismatch from-${source}.md:${6 + index}`,
      ),
    );
    expect(places.sort()).toEqual(expected.sort());
  });

  it("names the kinds that would do", async () => {
    const { found } = await build([atom("a", "rule", to("validates-with", "b")), atom("b", "example")]);
    expect(found[0]?.message).toBe('"validates-with" must point at a source, metric or check, and @k/b is an example.');
  });

  it("passes over a kind that was only inferred", async () => {
    const { places, edgesOf } = await build([
      skill("ship"),
      { "ship/notes.md": "# Notes\n\nSome notes.\n" },
      atom("a", "rule", "validates-with: [ship/notes.md]"),
    ]);
    expect(places).toEqual([]);
    expect(edgesOf("a")).toMatchObject([{ type: "validates-with" }]);
  });
});

describe("edges that cannot stand together", () => {
  it.each(["requires", "extends", "specializes"])("prints the whole of a cycle of %s, once", async (verb) => {
    const { places, found } = await build([
      atom("a", "method", to(verb, "b")),
      atom("b", "method", to(verb, "c")),
      atom("c", "method", to(verb, "a")),
      atom("above", "method", to(verb, "a")),
    ]);
    expect(places).toEqual(["error graph/cycle a.md:5"]);
    expect(found[0]).toMatchObject({
      message: `"${verb}" forms a cycle: @k/a -> @k/b -> @k/c -> @k/a.`,
      related: [{ file: "b.md" }, { file: "c.md" }],
    });
  });

  it("counts an atom that requires itself as a cycle", async () => {
    expect((await build([atom("a", "method", to("requires", "a"))])).places).toEqual(["error graph/cycle a.md:5"]);
  });

  it("allows a cycle of other verbs, or of mixed ones", async () => {
    const { places } = await build([
      atom("a", "method", to("related", "b"), to("requires", "b")),
      atom("b", "method", to("related", "a"), to("specializes", "a")),
    ]);
    expect(places).toEqual([]);
  });

  it.each([
    ["the same atom", [to("conflicts", "b")], []],
    ["the other atom", [], [to("conflicts", "a")]],
  ])("refuses compatible beside a conflict that %s declares", async (_, ofA, ofB) => {
    const { places } = await build([atom("a", "fact", to("compatible", "b"), ...ofA), atom("b", "fact", ...ofB)]);
    expect(places).toEqual(["error graph/compatible-conflict a.md:5"]);
  });

  it("refuses a relationship without a label", async () => {
    const { places } = await build([atom("a", "fact", 'relationships: [{target: "@k/b"}]'), atom("b", "fact")]);
    expect(places).toEqual(["error graph/invalid-edge a.md:5"]);
  });
});

describe("extends", () => {
  it("inherits, through any depth, the fields that an atom does not set", async () => {
    const { artifacts } = await build([
      atom("a-junior", "persona", to("extends", "b-senior")),
      atom("b-senior", "persona", to("extends", "c-cook"), "posture: Tastes everything twice"),
      atom("c-cook", "persona", "posture: Follows the recipe", "voice: Brisk and kind"),
    ]);
    const full = artifacts.get("@k/a-junior/chunks/full.md")?.content;
    expect(full).toContain("Tastes everything twice");
    expect(full).toContain("Brisk and kind");
    expect(full).not.toContain("Follows the recipe");
    expect(full).not.toContain("@k/c-cook");
  });

  it("holds an atom to the contract that it inherits", async () => {
    const { found } = await build([
      atom("base", "method", contract(to("must-avoid", "cube"))),
      atom("quick", "method", to("extends", "base"), to("requires", "cube")),
      atom("cube", "value"),
    ]);
    expect(found).toMatchObject([
      { rule: "contract/must-avoid", message: expect.stringMatching(/^Loading @k\/quick /) },
    ]);
  });
});
