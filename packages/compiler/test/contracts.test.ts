import { describe, expect, it } from "vitest";
import { atom, build, contract, skill, to, when } from "./support/typed-corpus.ts";

describe("contracts", () => {
  const rivals = [atom("meat", "value", to("conflicts", "tofu")), atom("tofu", "value")];

  it.each([
    ["fact", ["error contract/wrong-kind a.md:5"]],
    ["method", []],
    ["persona", []],
    ["scope", []],
  ])("judges one on a %s", async (kind, expected) => {
    const { places } = await build([atom("a", kind, `contract: {${to("must-include", "b")}}`), atom("b", "term")]);
    expect(places).toEqual(expected);
  });

  it.each(["must-inclde: [b]", "conditionally-required: [{when: vegan, include: [b]}]"])(
    "refuses the clause %s",
    async (clause) => {
      const { places } = await build([atom("a", "method", contract(clause)), skill("b")]);
      expect(places).toEqual(["error contract/invalid-clause a.md:6"]);
    },
  );

  it("refuses a closure that holds what it must avoid, and blames only the smallest", async () => {
    const { found } = await build([
      atom("menu", "method", to("requires", "soup")),
      atom("soup", "method", to("requires", "base"), contract(to("must-avoid", "cube"))),
      atom("base", "collection", to("members", "cube")),
      atom("cube", "value"),
    ]);
    expect(found).toMatchObject([
      {
        rule: "contract/must-avoid",
        severity: "error",
        file: "soup.md",
        line: 7,
        message: "Loading @k/soup loads @k/cube, which it must avoid: @k/soup -> @k/base -> @k/cube.",
        related: [
          { file: "soup.md", line: 5, message: "@k/soup requires @k/base" },
          { file: "base.md", line: 5, message: "@k/base has the member @k/cube" },
        ],
      },
    ]);
  });

  it.each([
    ["conflicts", "contract/conflict", "conflicts with"],
    ["contradicts", "contract/contradiction", "contradicts"],
  ])("shows the chain to each side of %s, once though both declare it", async (verb, rule, phrase) => {
    const { found } = await build([
      atom("soup", "method", to("requires", "base"), contract(to("must-include", "slow"))),
      atom("base", "method", to("requires", "fast")),
      atom("fast", "rule", to(verb, "slow")),
      atom("slow", "rule", to(verb, "fast")),
    ]);
    const message =
      `Loading @k/soup loads both @k/slow and @k/fast, but the first ${phrase} the second: ` +
      "@k/soup -> @k/slow, and @k/soup -> @k/base -> @k/fast.";
    expect(found).toMatchObject([{ rule, severity: "error", file: "soup.md", line: 5, message }]);
  });

  it("does not load a scope's members, or what only enhances", async () => {
    const { places } = await build([
      atom("a", "scope", to("members", "meat", "tofu"), to("enhances", "meat", "tofu")),
      ...rivals,
    ]);
    expect(places).toEqual([]);
  });

  it("follows an agent's skills, and a document to its skill", async () => {
    const { places, found } = await build([
      { ".claude/agents/cook.md": "---\nname: cook\ndescription: Cooks.\nskills: [fry, steam]\n---\nYou cook.\n" },
      atom("a", "method", "requires: [fry/oils.md, steam]"),
      skill("fry", "conflicts: [steam]"),
      { "fry/oils.md": "# Oils\n\nUse a neutral oil.\n" },
      skill("steam"),
    ]);
    expect(places).toEqual(["error contract/conflict .claude/agents/cook.md:4", "error contract/conflict a.md:5"]);
    expect(found[1]?.message).toContain("@k/a -> @k/fry--oils -> @k/fry,");
  });

  it("proves each condition on its own", async () => {
    const { places, found } = await build([
      atom("a", "method", to("requires", "meat"), contract(when(["diet:vegan", "tofu"]))),
      ...rivals,
    ]);
    expect(places).toEqual(["error contract/conflict a.md:8"]);
    expect(found[0]?.message).toMatch(/^When "diet:vegan", loading @k\/a loads both/);
  });

  it.each([
    ["allows rivals under two values of one key", "diet:vegan", []],
    ["warns of rivals under two keys", "budget:low", ["warning contract/conflict a.md:8"]],
  ])("%s", async (_, second, expected) => {
    const { places, ok } = await build([
      atom("a", "method", contract(when(["diet:any", "meat"], [second, "tofu"]))),
      ...rivals,
    ]);
    expect([places, ok]).toEqual([expected, true]);
  });
});

describe("keepGoing", () => {
  it.each([
    ["an unresolved id", [atom("bad", "method", to("requires", "nothing"))]],
    ["a kind mismatch", [atom("bad", "fact", to("requires", "good"))]],
    ["a cycle", [atom("bad", "method", to("requires", "worse")), atom("worse", "method", to("requires", "bad"))]],
    ["a clash", [atom("bad", "method", to("requires", "good"), contract(to("must-avoid", "good")))]],
    ["an invalid clause", [atom("bad", "method", contract("must-inclde: [x]"))]],
  ])("leaves out an atom with %s, and whatever needs it", async (_, broken) => {
    const { ok, ids, edgesOf, artifacts } = await build(
      [
        ...broken,
        atom("good", "term"),
        atom("needs", "method", to("requires", "bad")),
        atom("may-need", "method", contract(when(["a:b", "needs"]))),
        atom("mentions", "fact", to("related", "bad", "good")),
      ],
      { keepGoing: true },
    );
    expect([ok, ids]).toEqual([false, ["@k/good", "@k/mentions"]]);
    expect(edgesOf("mentions")).toEqual([{ type: "related", target: "@k/good" }]);
    expect(artifacts.get("_index.xml")?.content).not.toContain("@k/bad");
  });

  it("leaves out a broken skill's documents with it", async () => {
    const { ids } = await build(
      [skill("bad", to("requires", "nothing")), { "bad/notes.md": "# Notes\n\nText.\n" }, skill("good")],
      { keepGoing: true },
    );
    expect(ids).toEqual(["@k/good"]);
  });
});
