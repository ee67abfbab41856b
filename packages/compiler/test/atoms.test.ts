import { compile } from "@skillpress/compiler/compile";
import { describe, expect, it } from "vitest";
import { skill } from "../../../test/support/repo.ts";

async function compiled(files, options = {}) {
  const result = await compile({ files, name: "@t", ...options });
  const atoms = result.manifest?.atoms ?? [];
  return {
    ...result,
    ids: atoms.map(({ id }) => id),
    rules: result.diagnostics.map(({ rule }) => rule),
    atom: (id) => atoms.find((atom) => atom.id === id),
    full: (id) => result.artifacts.get(`${id}/chunks/full.md`).content,
  };
}

const words = (count, word = "knead") => `${Array(count).fill(word).join(" ")}.`;
const plugin = (folder, name) => ({ [`${folder}/.claude-plugin/plugin.json`]: JSON.stringify({ name }) });
const long = (sections) => skill("bake", { body: `# Bake\n\n${sections.join("\n\n")}\n` });

it("names a capital in `Description:` as the reason why a skill has no description", async () => {
  const { diagnostics } = await compiled({ "bake/SKILL.md": "---\nname: bake\nDescription: Bakes.\n---\nKnead.\n" });
  expect(diagnostics).toMatchObject([
    { rule: "atom/missing-description", hint: expect.stringContaining("`Description:` in lower case") },
  ]);
});

describe("ids", () => {
  it("follow the role, the plugin and the file", async () => {
    const { ids, atom } = await compiled({
      ...plugin("plugins/k", "Kitchen"),
      "plugins/k/skills/bake/SKILL.md": skill("bake"),
      "plugins/k/skills/bake/references/Oven Notes.md": "# Ovens\n\nPreheat first.\n",
      "plugins/k/agents/chef.md": "---\nname: head-chef\ndescription: Cooks.\nskills: [bake]\n---\nCook.\n",
      "plugins/k/commands/menu/plan.md": "Plan the menu.\n",
      "skills/烘焙/SKILL.md": skill("烘焙"),
      "skills/con/SKILL.md": skill("con"),
    });
    expect(ids).toEqual([
      "@kitchen/agent-head-chef",
      "@kitchen/bake",
      "@kitchen/bake--oven-notes",
      "@kitchen/command-menu-plan",
      "@t/_con",
      "@t/烘焙",
    ]);
    expect(atom("@kitchen/bake--oven-notes")).toMatchObject({ parent: "@kitchen/bake", domain: "Kitchen" });
    expect(atom("@kitchen/agent-head-chef").contract["must-include"]).toEqual(["@kitchen/bake"]);
  });

  it("stay short, and distinct, for long headings", async () => {
    const heading = (end) => `## ${"очень ".repeat(30)}${end}\n\n${words(400)}`;
    const { ids } = await compiled({ "bake/SKILL.md": long([heading("a"), heading("b")]) });
    expect(new Set(ids).size).toBe(3);
    for (const id of ids) expect(Buffer.byteLength(id.split("/")[1])).toBeLessThanOrEqual(100);
  });

  it("of other sections survive an edit to one", async () => {
    const rest = [`## Proof\n\n${words(400)}`, `## Example\n\n${words(200)}`];
    const before = await compiled({ "bake/SKILL.md": long([`## Mix\n\n${words(10)}`, ...rest]) });
    const grown = `## Mix\n\n${words(400)}\n\n### Example\n\n${words(400)}`;
    const after = await compiled({ "bake/SKILL.md": long([grown, ...rest]) });
    expect(after.ids).toEqual([...before.ids, "@t/bake--mix--example"].sort());
    expect(after.atom("@t/bake--example").content_hash).toBe(before.atom("@t/bake--example").content_hash);
  });

  it("make one atom of identical copies, and two of namesakes", async () => {
    const { ids, atom, diagnostics } = await compiled({
      "skills/bake/SKILL.md": skill("bake"),
      ".claude/skills/bake/SKILL.md": skill("bake").replaceAll("\n", "\r\n"),
      "old/pastry/bake/SKILL.md": skill("bake", { body: "Another way.\n" }),
    });
    expect(ids).toEqual(["@t/bake", "@t/pastry-bake"]);
    expect(atom("@t/bake").copies).toEqual([".claude/skills/bake/SKILL.md"]);
    expect(diagnostics).toMatchObject([{ rule: "skill/duplicate-name", severity: "warning" }]);
    expect(diagnostics[0].message).toMatch(/skills\/bake\/SKILL.md.*old\/pastry\/bake\/SKILL.md/);
  });

  it.each([
    ["@t/Salt", "atom/duplicate-id"],
    ["@t/salt", "atom/duplicate-id"],
    ["@t/../salt", "atom/invalid-id"],
    ["@t/nul", "atom/invalid-id"],
  ])("refuse the explicit %s", async (id, rule) => {
    const term = (id) => `---\nkind: term\nid: "${id}"\ndescription: Salt.\ndefinition: A mineral.\n---\n`;
    const { diagnostics } = await compiled({ "a.md": term("@t/salt"), "b.md": term(id) });
    expect(diagnostics).toMatchObject([{ rule, severity: "error", file: "b.md", line: 3 }]);
  });
});

describe("sections", () => {
  it("are not made from a short file", async () => {
    expect((await compiled({ "bake/SKILL.md": long(["## Mix\n\nStir.", "## Proof\n\nWait."]) })).ids).toEqual([
      "@t/bake",
    ]);
  });

  it("are never cut inside a fence", async () => {
    const fence = `\`\`\`sh\n${"## not a heading\n\n".repeat(300)}\`\`\``;
    const { ids, full } = await compiled({
      "bake/SKILL.md": long([`## Mix\n\n${words(300)}\n\n${fence}`, "## Proof\n\nWait."]),
    });
    expect(ids).toEqual(["@t/bake", "@t/bake--mix", "@t/bake--mix--part-2", "@t/bake--proof"]);
    expect(full("@t/bake--mix--part-2")).toContain(fence);
  });

  it("bring the link definitions that they use", async () => {
    const { full } = await compiled({
      "bake/SKILL.md": long([
        `## Mix\n\nSee [flour][f].[^n]`,
        `## Proof\n\n${words(600)}`,
        "[f]: https://example.com/f\n[g]: https://example.com/g",
        "[^n]: Sifted.",
      ]),
    });
    expect(full("@t/bake--mix")).toContain("[f]: https://example.com/f\n\n[^n]: Sifted.");
    expect(full("@t/bake--mix")).not.toContain("[g]");
  });

  it("take a kind and edges from a comment", async () => {
    const { atom } = await compiled({
      "bake/SKILL.md": long(["## Heat\n<!-- atom: {kind: rule, requires: [wash]} -->\n\nNever open the door."]),
      "wash/SKILL.md": skill("wash"),
    });
    expect(atom("@t/bake--heat")).toMatchObject({
      kind: "rule",
      parent: "@t/bake",
      edges: [{ type: "requires", target: "@t/wash" }],
    });
  });

  it("are one atom for cards that share an anchor", async () => {
    const card = (what) =>
      `  - {anchor: oven-heat, what: ${what}, problem: p, use_when: u, avoid_when: a, expected: e}`;
    const body = "# Oven\n\n## Heat\n[ref: #oven-heat]\n\nHot.\n\n## Other\n[ref: #oven-other]\n\nCold.\n";
    const { atom, full, artifacts } = await compiled({
      "oven.md": `---\nindex:\n${card("First way.")}\n${card("Second way.")}\n---\n${body}`,
    });
    expect(atom("@t/oven--oven-heat")).toMatchObject({
      kind: "pattern",
      source: { anchor: "oven-heat", lines: [8, 11] },
    });
    expect(artifacts.get("@t/oven--oven-heat/chunks/summary.md").content).toBe("First way.\n");
    expect(full("@t/oven--oven-heat")).toContain("Second way.");
  });
});

it("warns of a private key in compiled text", async () => {
  const body = `Use:\n\n-----BEGIN PRIVATE KEY-----\n${"A".repeat(64)}\n`;
  const { diagnostics } = await compiled({ "bake/SKILL.md": skill("bake", { body }) });
  expect(diagnostics).toMatchObject([{ rule: "input/private-key", line: 8 }]);
});

describe("declarations", () => {
  it("may be strings under metadata", async () => {
    const metadata = 'metadata:\n  category: Baking\n  requires: wash dry\n  contract: "{must-avoid: [fry]}"';
    const others = Object.fromEntries(["wash", "dry", "fry"].map((name) => [`${name}/SKILL.md`, skill(name)]));
    const bake = (await compiled({ "bake/SKILL.md": skill("bake", { frontmatter: metadata }), ...others })).atom(
      "@t/bake",
    );
    expect(bake.edges.map(({ target }) => target)).toEqual(["@t/wash", "@t/dry"]);
    expect(bake).toMatchObject({ domain: "Baking", contract: { "must-avoid": ["@t/fry"] } });
  });

  it("leave other tools' keys alone", async () => {
    const frontmatter = "requires: {bins: [git]}\ncontract: {inputs: [a]}\nid: 17\nstatus: beta";
    const { atom, rules } = await compiled({ "bake/SKILL.md": skill("bake", { frontmatter }) });
    expect(rules).toEqual([]);
    expect(atom("@t/bake").edges).toEqual([]);
  });

  it("take a kind's field from a body section, and warn of one that is missing", async () => {
    const head = "---\nkind: pattern\ndescription: Crust.\nproblem: Pale crust.\n---\n";
    const { diagnostics, full } = await compiled({ "a.md": `${head}## Solution\n\nAdd steam.\n`, "b.md": head });
    expect(diagnostics).toMatchObject([{ rule: "atom/missing-field", file: "b.md" }]);
    expect(full("@t/a").split("Add steam.")).toHaveLength(2);
  });
});

describe("citations", () => {
  const citing = (body, more = {}) =>
    compiled({
      "bake/SKILL.md": skill("bake", { body }),
      "bake/references/oven.md": "# Oven\n\n## Heat\n\nHot.\n",
      ...more,
    });

  it("become inferred edges, and bring the files that they name", async () => {
    const { atom, artifacts, rules } = await citing(
      "See [heat](references/oven.md#heat) and run `python tools/mix.py --all`.\n",
      {
        "tools/mix.py": "",
        "tools/other.py": "",
      },
    );
    expect(rules).toEqual([]);
    expect(atom("@t/bake").edges).toEqual([{ type: "see-also", target: "@t/bake--oven", inferred: true }]);
    expect([...artifacts.keys()].filter((path) => path.startsWith("sources/tools"))).toEqual(["sources/tools/mix.py"]);
  });

  it.each([
    "Start with `#!/bin/sh`.",
    "Write notes, e.g. `references/notes.md`.",
    "Move long parts to `references/`:\n\n- Examples → `references/examples.md`",
    "Read [the plan](path/to/plan.md), [this](url) or `references/<topic>.md`.",
    "Edit `src/app.ts` and `scripts/deploy.sh` in the project.",
    "```markdown\n```sh\nls\n```\nSee [the guide](guide.md).\n```",
    "Cite with `[ref: #anchor]`.",
  ])("pass over the example in %j", async (body) => {
    expect((await citing(`${body}\n`)).rules).toEqual([]);
  });

  it("suggest the skill that a link was meant for", async () => {
    const { diagnostics } = await citing("See [it](../wassh/SKILL.md).\n", { "wash/SKILL.md": skill("wash") });
    expect(diagnostics).toMatchObject([{ rule: "link/missing-file", hint: 'Did you mean "../wash/SKILL.md"?' }]);
  });

  describe("that leave out the start of a path", () => {
    const others = {
      "a/mix/SKILL.md": skill("mix"),
      "a/mix/references/flour.md": "# Flour\n",
      "a/mix/references/steps/one.md": "# One\n",
      "b/揉面/SKILL.md": skill("揉面"),
      "b/揉面/references/flour.md": "# Flour\n",
      "bake/references/steps/one.md": "# One\n",
    };
    const citedBy = async (body, more = others) => {
      const { atom, diagnostics } = await citing(`${body}\n`, more);
      const missing = diagnostics.filter(({ rule }) => rule === "link/missing-file").map(() => "missing");
      const { edges } = atom("@t/bake");
      return [...edges.map(({ target }) => target).filter((id) => id.includes("--")), ...missing];
    };

    it.each([
      ["The list is `references/flour.md` in mix.", "@t/mix--flour"],
      ["清单在揉面的 `references/flour.md` 里。", "@t/揉面--flour"],
      ["After mix, the list is `揉面/references/flour.md`.", "@t/揉面--flour"],
      ["After mix comes `steps/one.md`.", "@t/bake--steps-one"],
      ["The mixture is in `references/flour.md`.", "missing"],
    ])("take %j for %s", async (body, expected) => {
      expect(await citedBy(body)).toEqual([expected]);
    });

    it("do not take a file that a skill lacks from its namesake", async () => {
      const namesake = { "z/bake/SKILL.md": skill("bake-too"), "z/bake/references/flour.md": "# Flour\n" };
      expect(await citedBy("The list is `references/flour.md`.", namesake)).toEqual(["missing"]);
    });
  });

  it("check anchors in files that are only copied", async () => {
    const { diagnostics } = await citing("[a](../README.md#install) [b](../README.md#instal)\n", {
      "README.md": "# Install\n",
    });
    expect(diagnostics).toMatchObject([{ rule: "link/missing-anchor", column: 27, hint: 'Did you mean "install"?' }]);
  });
});

describe("remark plugins", () => {
  const files = { "bake/SKILL.md": long(["## Heat\n\nNever open the door."]) };

  it("add messages and annotations, but cannot rewrite text", async () => {
    const annotate = () => (tree, file) => {
      const [, heading, paragraph] = tree.children;
      heading.data = { atom: { kind: "rule" } };
      paragraph.children[0].value = "Rewritten.";
      file.message("Too stern.", { place: paragraph.position, ruleId: "tone" });
    };
    const { atom, diagnostics, artifacts, summary } = await compiled(files, { remarkPlugins: [annotate] });
    expect(summary.parser).toBe("remark");
    expect(atom("@t/bake--heat").kind).toBe("rule");
    expect(diagnostics).toMatchObject([{ rule: "plugin/tone", severity: "warning", line: 10 }]);
    expect([...artifacts.values()].some(({ content }) => String(content).includes("Rewritten"))).toBe(false);
  });

  it("fail the build when they throw", async () => {
    const fail = () => () => {
      throw new Error("No.");
    };
    const { ok, diagnostics } = await compiled(files, { remarkPlugins: [fail] });
    expect(ok).toBe(false);
    expect(diagnostics).toMatchObject([{ rule: "plugin/failed", file: "bake/SKILL.md", message: "No." }]);
  });
});
