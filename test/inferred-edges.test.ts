import { join } from "node:path";
import { build } from "@skillpress/compiler/build";
import { compile } from "@skillpress/compiler/compile";
import { Build } from "@skillpress/runtime/build";
import { resolve } from "@skillpress/runtime/resolve/resolve";
import { resolutionText } from "@skillpress/runtime/resolve/text";
import { search } from "@skillpress/runtime/search/search";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer";
import { describe, expect, test } from "vitest";
import { tempRepo } from "./support/repo.ts";

const file = (name, body = "Text.", description = "Does a job.", more = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\n${body}\n`;
const skill = (name, ...rest) => ({ [`skills/${name}/SKILL.md`]: file(name, ...rest) });
const OTHERS = {
  ...skill("proof-dough"),
  ...skill("pdf"),
  ...skill("scan-lib", "```python\nimport scan_lib\n```"),
  "skills/pdf/scripts/fill.py": "",
  "agents/taster.md": file("taster"),
  "commands/preheat.md": file("preheat"),
};

async function edgesOf(files, id = "@t/bake") {
  const { manifest, ok } = await compile({ name: "@t", files });
  expect(ok).toBe(true);
  return manifest.atoms.find((atom) => atom.id === id).edges.filter(({ evidence }) => evidence);
}
const labels = (edges) =>
  edges.map(({ type, label, target }) => `${label ?? type} ${target.replace(/^@t\/(?:agent-|command-)?/, "")}`);

describe("a mention", () => {
  test.each([
    ["1. Use the proof-dough skill.", "requires proof-dough"],
    ["**REQUIRED SUB-SKILL:** t:proof-dough", "requires proof-dough"],
    ["Always use\n`proof-dough` before baking.", "requires proof-dough"],
    ['```\nTask:\n  subagent_type: "taster"\n```', "requires taster"],
    ["Dispatch @taster with the loaf.", "requires taster"],
    ["Run `/preheat` first.", "requires preheat"],
    ["Run `python ../pdf/scripts/fill.py`.", "requires pdf"],
    ["Invoke the Proof Dough skill.", "requires proof-dough"],
    ["先调用 proof-dough 技能。", "requires proof-dough"],
    ["Сначала запустите `proof-dough`.", "requires proof-dough"],
    ["For slow rises, use proof-dough.", "alternative proof-dough"],
    ["Try the `pdf` skill instead.", "alternative pdf"],
    ["## When not to use\n\n- Sourdough (`proof-dough`)", "alternative proof-dough"],
    ["| Need | Use |\n|---|---|\n| A slow rise | `proof-dough` |", "alternative proof-dough"],
    ["发酵请改用 proof-dough。", "alternative proof-dough"],
    ["Для закваски используйте `proof-dough`.", "alternative proof-dough"],
    ["## Related skills\n\n- **pdf**: for printing recipes", "related pdf"],
    ["Works well with proof-dough.", "related proof-dough"],
    ["No rising here — use `proof-dough` for that.", "alternative proof-dough"],
    ["Tell the user that this needs `proof-dough`.", "related proof-dough"],
    ["Expect a handoff from `proof-dough`.", "related proof-dough"],
    ["You may use `proof-dough`.", "related proof-dough"],
    ["## 相关技能\n\n- `proof-dough`", "related proof-dough"],
  ])("%j is %s", async (body, expected) => {
    expect(labels(await edgesOf({ ...OTHERS, ...skill("bake", body) }))).toEqual([expected]);
  });

  test.each([
    "Save it as a PDF, such as `loaf.pdf`, and use pdf output.",
    "Use `scan-lib` to read the label.",
    "Preheat the oven, and ask a taster.",
    "See https://example.com/skills/proof-dough/SKILL.md.",
    "Write to `docs/proof-dough/notes.txt`.",
    '```json\n{"done": ["proof-dough"]}\n```',
    "Use other-plugin:proof-dough.",
    "Use undefined:proof-dough.",
    "<!-- skillpress-disable-next-line graph/inferred-edge -->\nUse proof-dough.",
    "<!-- skillpress-disable-next-line graph/inferred-edge -->\n<!-- skillpress-disable-next-line link -->\nUse proof-dough.",
    "<!-- skillpress-disable-file graph/inferred-edge -->\n\nText.\n\nUse proof-dough.",
  ])("%j is none", async (body) => {
    expect(await edgesOf({ ...OTHERS, ...skill("bake", body) })).toEqual([]);
  });

  test("is not switched off by a comment that is shown in code", async () => {
    const body = "```\n<!-- skillpress-disable-file graph/inferred-edge -->\n```\n\nUse proof-dough.";
    expect(await edgesOf({ ...OTHERS, ...skill("bake", body) })).toHaveLength(1);
  });

  test("keeps its sentence and condition, on its section and its skill, however the file was saved", async () => {
    const long = `## Mix\n\n${"Stir the bowl once more. ".repeat(200)}`;
    const text = file("bake", `${long}\n\n## Rise\n\nWait. If the room is cold, run \`proof-dough\` twice. Go on.`);
    const evidence = { file: "skills/bake/SKILL.md", line: 11, text: "If the room is cold, run proof-dough twice" };
    const edge = { type: "requires", target: "@t/proof-dough", inferred: true, when: "the room is cold", evidence };
    for (const saved of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
      const files = { ...OTHERS, "skills/bake/SKILL.md": saved };
      expect([
        await edgesOf(files),
        await edgesOf(files, "@t/bake--rise"),
        await edgesOf(files, "@t/bake--mix"),
      ]).toEqual([[edge], [edge], []]);
    }
  });

  test.each([
    ["Use `proof-dough` instead.", undefined],
    ["Not for slow rises; that is `proof-dough`.", "slow rises"],
    ["If it is cold, run `proof-dough`.\n\nAlways run `proof-dough`.", undefined],
  ])("%j holds when %s", async (body, when) => {
    expect((await edgesOf({ ...OTHERS, ...skill("bake", body) })).map((edge) => edge.when)).toEqual([when]);
  });

  test("gives way to a declared edge", async () => {
    expect(
      await edgesOf({ ...OTHERS, ...skill("bake", "Use proof-dough.", "Bakes.", "related: [proof-dough]\n") }),
    ).toEqual([]);
  });

  test("means the own plugin's, or the named one's, and nothing if it could be several", async () => {
    const plugin = (name, skills) =>
      Object.entries({ ".claude-plugin/plugin.json": `{"name": "${name}"}`, ...skills }).map(([path, text]) => [
        `${name}/${path}`,
        text,
      ]);
    const files = Object.fromEntries([
      ...plugin("one", { ...skill("slow-rise", "One."), ...skill("own", "Use slow-rise.") }),
      ...plugin("two", skill("slow-rise", "Two.")),
      ...plugin("three", { ...skill("named", "Use two:slow-rise."), ...skill("unsure", "Use slow-rise.") }),
    ]);
    const found = await Promise.all(["@one/own", "@three/named", "@three/unsure"].map((id) => edgesOf(files, id)));
    expect(found.map(labels)).toEqual([["requires @one/slow-rise"], ["requires @two/slow-rise"], []]);
  });

  test.each([
    ["First read FORMS.md in full.", { type: "requires" }],
    ["请先阅读forms.md。", { type: "requires" }],
    ["If you need to fill in a form, read FORMS.md.", { type: "related", when: "you need to fill in a form" }],
    ["- Tax -> read forms.md", { type: "related", when: "Tax" }],
    ["- `references/forms.md` - filling in forms", { type: "related", when: "filling in forms" }],
  ])("of a reference in %j", async (body, expected) => {
    const edges = await edgesOf({ ...skill("bake", body), "skills/bake/references/forms.md": "# Forms\n\nText.\n" });
    expect(edges).toMatchObject([{ target: "@t/bake--forms", ...expected }]);
    expect(edges[0].when).toBe(expected.when);
  });

  test("never fails a build, in a cycle or beside a conflict", async () => {
    const names = ["aa-a", "bb-b", "cc-c", "dd-d"];
    const line = fc.tuple(
      fc.constantFrom("Use ", "For tea use ", "See /", "| `", "```\n", "- @", "(", "调用"),
      fc.constantFrom(...names),
      fc.constantFrom(".", "` |", " skill", "/SKILL.md", "\n"),
    );
    const bodies = fc.array(fc.array(line, { maxLength: 6 }), { minLength: 4, maxLength: 4 });
    const property = fc.asyncProperty(bodies, async (all) => {
      const texts = all.map((lines, at) =>
        skill(
          names[at],
          lines.map((parts) => parts.join("")).join("\n"),
          "Job.",
          at === 0 ? "conflicts: [bb-b]\n" : "",
        ),
      );
      expect((await compile({ name: "@t", files: Object.assign({}, ...texts) })).summary.errors).toBe(0);
    });
    await fc.assert(property, { seed: 15, numRuns: 60 });
  });
});

describe("a build with inferred edges", async () => {
  const root = tempRepo({
    ...skill(
      "bake",
      "Run `proof-dough` first. If it burns, use `scrape-crust`.\n\nFor custard tarts, use `pastry-shop`.",
      "Bakes loaves.",
    ),
    ...skill("proof-dough", `Then run \`bake\` skill.\n\n${"Let it rise in a warm place. ".repeat(20)}`, "Proves."),
    ...skill("scrape-crust"),
    ...skill("pastry-shop", "Roll it thin.", "Makes sweet things."),
    ...skill("pay", "Text.", "Pays bills. For invoices, use `send-out` instead."),
    ...skill("send-out"),
  });
  await build({ root, name: "@t" });
  const built = new Build(join(root, "dist"));
  const ids = (list) => list.map(({ id }) => id.slice(3));

  test.each([{ query: "bake loaves" }, { ids: ["bake"] }])(
    "loads what %j requires if there is room, and else lists it",
    (request) => {
      const roomy = resolve(built, request);
      expect([ids(roomy.atoms), ids(roomy.more)]).toEqual([
        ["bake", "proof-dough"],
        expect.arrayContaining(["scrape-crust"]),
      ]);
      const tight = resolve(built, { ...request, budget: 180 });
      expect([tight.atoms, ids(tight.more)]).toMatchObject([
        [{ id: "@t/bake", level: "full" }],
        expect.arrayContaining(["proof-dough"]),
      ]);
      expect(countTokens(resolutionText(built, tight))).toBeLessThanOrEqual(180);
    },
  );

  test.each([
    ["custard tarts", "pastry-shop"],
    ["bake some custard tarts", "pastry-shop"],
    ["an invoice", "send-out"],
    ["bake loaves", "bake"],
  ])("sends %j to %s", (query, name) => {
    expect(ids(search(built, query).results)[0]).toBe(name);
    expect(ids(resolve(built, { query }).atoms)[0]).toBe(name);
  });
});
