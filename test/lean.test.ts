import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type LeanOptions, leanSkill } from "@skillpress/generate/lean";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { corpusPath, describeCorpora } from "./support/corpora.ts";
import { readTree } from "./support/repo.ts";
import { damagedBlocks } from "./support/split.ts";

type Tree = Record<string, string>;

async function lean(tree: Tree, options?: LeanOptions): Promise<Tree> {
  const source = new Map(Object.entries(tree).map(([path, content]) => [path, { content }]));
  const { files } = await leanSkill(source, options);
  expect(Object.fromEntries([...source].map(([path, { content }]) => [path, content]))).toEqual(tree);
  return Object.fromEntries([...files].map(([path, { content }]) => [path, Buffer.from(content).toString()]));
}

/** Each line must be there as often as before. Destinations may change, and `damagedBlocks` judges those. */
function lostLines(before: Tree, after: Tree): string[] {
  const linesOf = (tree: Tree): string[] =>
    Object.values(tree)
      .flatMap((text) => text.replace(/^\ufeff/, "").split(/\r?\n/))
      .filter((line) => line.trim() !== "")
      .map((line) => line.replace(/\]\([^()\s]*/g, "](").replace(/^(\[[^\]^]+\]:) \S+/, "$1"));
  const left = new Map<string, number>();
  for (const line of linesOf(after)) left.set(line, (left.get(line) ?? 0) + 1);
  return linesOf(before).filter((line) => (left.set(line, (left.get(line) ?? 0) - 1).get(line) ?? 0) < 0);
}

function expectWhole(before: Tree, after: Tree, label?: string): void {
  expect(lostLines(before, after), label).toEqual([]);
  expect(damagedBlocks(before, after), label).toEqual([]);
  const rows = (after["SKILL.md"] ?? "").split("\n").filter((line) => line.startsWith("| "));
  const unlisted = Object.keys(after).filter(
    (path) => !(path in before) && !rows.some((row) => row.includes(`](${path})`)),
  );
  expect(unlisted, label).toEqual([]);
}

const tokens = (text = ""): number => countTokens(text, { disallowedSpecial: new Set() });
const prose = (topic: string, lines = 60): string =>
  Array.from({ length: lines }, (_, index) => `Fact ${index} about ${topic} is worth a sentence of its own.`).join(
    "\n",
  );
const section = (title: string, more = "", lines = 60): string =>
  `## ${title}\n\n${prose(title, lines)}\n\n${more}`.trim();
const skill = (sections: string[], yaml = ""): Tree => ({
  "SKILL.md": `---\nname: bake\ndescription: Bakes bread.\n${yaml}---\n\n# Bake\n\nBakes bread.\n\n${sections.join("\n\n")}\n`,
});
const TOPICS = ["Flour", "Yeast", "Ovens", "Troubleshooting"].map((title) => section(title));

describe("a lean skill", () => {
  test("keeps the every-time rules, and says which file to read when", async () => {
    const before = skill([...TOPICS, "## Hard rules\n\nNever open the oven early."]);
    const after = await lean(before);
    expectWhole(before, after);
    expect(after["SKILL.md"]).toContain("## Hard rules\n\nNever open the oven early.");
    expect(after["SKILL.md"]).toContain("| The task involves: Yeast | [references/yeast.md](references/yeast.md) |");
    expect(after["SKILL.md"]).toContain("| Something fails or looks wrong: Troubleshooting |");
    expect(after["SKILL.md"]).not.toMatch(/Fact \d|\n\n\n/);
  });

  test("a short skill, and a long one with nothing to move, ship as they are", async () => {
    for (const tree of [skill([section("Flour")]), skill([prose("bread", 400)])])
      expect(await lean(tree)).toEqual(tree);
  });

  test("text with arguments stays where the host fills them in, and the steps around it keep their order", async () => {
    const steps = [section("Step 1: Mix"), section("Step 2: Shape", "Make $1 loaves."), section("Step 3: Bake")];
    const after = await lean(skill([...steps, ...TOPICS], "argument-hint: kind count\n"));
    expect(after["SKILL.md"]).toMatch(/follow \[Step 1: Mix\].*## Step 2: Shape.*Make \$1 loaves.*Step 3: Bake/s);
  });

  test("a heading that another skill links to stays", async () => {
    const after = await lean(skill(TOPICS), { linkedAnchors: ["yeast"] });
    expect(after["SKILL.md"]).toContain("## Yeast\n\nSee [references/yeast.md](references/yeast.md).");
    expect(after["SKILL.md"]).not.toContain("## Flour");
  });

  test("no line is lost and no link breaks, whatever the skill's shape", async () => {
    const titles = [
      "Flour",
      "Examples",
      "Step 1: Mix",
      "Step 2: Bake",
      "Hard rules",
      "Tips",
      "Workflow",
      "面粉",
      "A | b",
    ];
    const extras = [
      "",
      "See [flour](#flour), [again](#flour-1) and [the examples](SKILL.md#examples).",
      "Read [the notes](references/flour.md#rye) and ![a loaf](loaf.txt).",
      "As [the guide][guide] says.[^why]",
      "```md\n## Not a heading\n[x](y.md)\n```",
      "| a | b |\n|---|---|\n| 1 | 2 |",
      "You MUST wait, and NEVER rush.",
      "Use $ARGUMENTS.",
      '<a id="here"></a>',
      "Go [here](#here).",
      "---",
    ];
    const part = fc.record({
      depth: fc.constantFrom(1, 2, 2, 2, 3, 3, 4),
      title: fc.constantFrom(...titles),
      lines: fc.constantFrom(0, 3, 12, 70, 70),
      extra: fc.constantFrom(...extras),
    });
    let split = 0;
    const holds = fc.asyncProperty(
      fc.array(part, { minLength: 8, maxLength: 16 }),
      fc.boolean(),
      async (parts, isCrlf) => {
        const sections = parts.map(({ depth, title, lines, extra }, index) =>
          [`${"#".repeat(depth)} ${title}`, prose(`part ${index}`, lines), extra].filter(Boolean).join("\n\n"),
        );
        const text = skill([...sections, "[guide]: references/flour.md\n\n[^why]: It is so."])["SKILL.md"] as string;
        const before = {
          "SKILL.md": isCrlf ? text.replaceAll("\n", "\r\n") : text,
          "references/flour.md": "# Rye\n\nBack to [the tips](../SKILL.md#tips).\n",
          "loaf.txt": "A loaf.\n",
        };
        const after = await lean(before);
        expectWhole(before, after);
        if (isCrlf) expect(after["SKILL.md"]).not.toMatch(/[^\r]\n/);
        if (after["SKILL.md"] !== before["SKILL.md"]) split++;
      },
    );
    await fc.assert(holds, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
    expect(split).toBeGreaterThan(20);
  });
});

describeCorpora("lean on real skills", () => {
  test("loses no line, and at least halves the median of skills over 3,000 tokens", async () => {
    const sizes: { before: number; after: number }[] = [];
    for (const path of readdirSync(corpusPath(""), { recursive: true, encoding: "utf8" })) {
      if (!path.endsWith("SKILL.md") || tokens(readFileSync(corpusPath(path), "utf8")) <= 3000) continue;
      const before = readTree(join(corpusPath(""), dirname(path)));
      const after = await lean(before);
      expectWhole(before, after, path);
      sizes.push({ before: tokens(before["SKILL.md"]), after: tokens(after["SKILL.md"]) });
    }
    const median = (key: "before" | "after"): number =>
      sizes.map((size) => size[key]).sort((a, b) => a - b)[sizes.length >> 1] ?? 0;
    expect(sizes.length).toBeGreaterThan(10);
    expect(median("after")).toBeLessThanOrEqual(median("before") / 2);
  });
});
