import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "@skillpress/compiler/build";
import { Build } from "@skillpress/runtime/build";
import { resolve } from "@skillpress/runtime/resolve/resolve";
import { resolutionText } from "@skillpress/runtime/resolve/text";
import { search } from "@skillpress/runtime/search/search";
import { show } from "@skillpress/runtime/show";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer";
import { beforeAll, describe, expect, test } from "vitest";
import { tempRepo } from "./support/repo.ts";

const skill = (name, description, body) => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`,
});
const filler = (topic, count = 10) =>
  Array.from({ length: count }, (_, n) => `Remark ${n} on ${topic} adds one small detail. It is worth a glance.`).join(
    "\n\n",
  );
const chapters = (...topics) => topics.map((topic) => `## ${topic}\n\n${filler(topic, 20)}`).join("\n\n");
const functions = Array.from(
  { length: 40 },
  (_, n) => `def glaze_${n}(pot):\n    # ## not a heading\n    return dip(pot, ${n})`,
);
const rows = Array.from({ length: 120 }, (_, n) => `| cone${n} | ${900 + n} degrees at the top shelf |`);

const FILES = {
  ...skill(
    "permits",
    "Files building permits. Not for parking tickets.",
    `# Permits\n\nIf you need to submit an application, read applying.md.\n\n${chapters("Fees", "Appeals", "Zoning", "Neighbours")}\n\n## Rules\n\nNEVER sign on behalf of the owner.`,
  ),
  "skills/permits/applying.md": `First find out whether the house is listed, with \`listed --check\`.

# Listed houses

If the house is listed, write to the heritage office.

${filler("heritage", 30)}

# Other houses

If the house is not listed, use the short route.

## Step 1: Measure

Walk the plot with a tape.

${filler("tapes", 40)}

## Step 2: Draw

Sketch each wall to scale.

## Step 3: Submit

Post the envelope to the registrar with a cheque.

## Step 4: Wait

${filler("patience", 40)}
`,
  ...skill(
    "pottery",
    "Throws, glazes and fires pottery.",
    `# Pottery\n\n## Glazes\n\n\`\`\`python\n${functions.join("\n\n")}\n\ndef celadon(pot):\n    return reduce(pot)\n\`\`\`

## Firing\n\n| Cone | Heat |\n|---|---|\n${rows.join("\n")}

## Throwing\n\nOn a cold day:\n\n${["Wedge the lump", "Centre it", "Open the well", "Pull the rim upward"].map((step, n) => `${n + 1}. ${step}.\n\n${filler("wheels", 6).replace(/^(?=.)/gm, "   ")}`).join("\n\n")}`,
  ),
  ...skill("tea", "Brews green tea.", "Steep the leaves for two minutes."),
  ...skill("fines", "Contests a fine.", "Parking tickets go to the council. Photograph the sign."),
  ...skill(
    "stir-fry",
    "炒菜的做法。",
    `# 炒菜\n\n${"## 备料\n\n把蔬菜洗净以后切成小块，放在盘子里备用。\n\n".repeat(60)}## 步骤 1：热锅\n\n把锅烧到冒烟。\n\n## 步骤 2：勾芡\n\n倒入水淀粉。`,
  ),
};

async function built(files) {
  const root = tempRepo(files);
  await build({ root, name: "@t" });
  return new Build(join(root, "dist"));
}

let shelf: Build;
beforeAll(async () => {
  shelf = await built(FILES);
});

function load(query, options = {}, from = shelf) {
  const resolution = resolve(from, { query, ...options });
  const skills = resolution.atoms.map(({ id }) => id).filter((id) => !id.includes("--"));
  return { ...resolution, skills, text: resolutionText(from, resolution) };
}

function expectInOrder(text, ...parts) {
  const places = parts.map((part) => text.indexOf(part));
  expect(parts.filter((_, at) => places[at] < 0)).toEqual([]);
  expect(places).toEqual([...places].sort((a, b) => a - b));
}

describe("choosing", () => {
  test("a skill that fits loads whole, and nothing with it", () => {
    const { atoms, passages, text, confidence } = load("brew some green tea");
    expect(atoms).toMatchObject([{ id: "@t/tea", level: "full" }]);
    expect([passages, confidence]).toEqual([[], "high"]);
    expect(text).toBe(readFileSync(join(shelf.dir, atoms[0].path), "utf8"));
  });

  test("a second skill loads only for a second subject", () => {
    expect(load("glaze a pottery tea bowl").skills).toEqual(["@t/pottery"]);
    expect(load("glaze a pottery tea bowl").more.map(({ id }) => id)).toContain("@t/tea");
    const both = load("file a building permit, and then glaze my pottery in celadon");
    expect(both.skills.sort()).toEqual(["@t/permits", "@t/pottery"]);
    expect(both.text).toContain("def celadon");
  });

  test("`within` loads the named skill, whatever matches better", () => {
    expect(load("green tea at cone77", { within: "pottery" }).skills).toEqual(["@t/pottery"]);
    expect(load("xylophone", { within: "tea" })).toMatchObject({ skills: ["@t/tea"], confidence: "low" });
    expect(() => load("tea", { within: "potery" })).toThrow(/no atom/);
    expect(() => resolve(shelf, { ids: ["tea"], within: "tea" })).toThrow(/needs a query/);
  });

  test("a weak match still loads, with low confidence and a warning", () => {
    const { skills, confidence, warnings } = load("compile the Verilog testbench for my FPGA in two minutes");
    expect([skills, confidence]).toEqual([["@t/tea"], "low"]);
    expect(warnings.join()).toMatch(/weakly/);
  });

  test("what a description is not for counts against it, and is printed", () => {
    expect(search(shelf, "parking tickets").results.map(({ id }) => id)).toEqual(["@t/fines"]);
    const scoreFor = (query) =>
      search(shelf, query, { role: "skill" }).results.find(({ id }) => id === "@t/permits").score;
    expect(scoreFor("building permit for parking")).toBeLessThan(scoreFor("building permit"));
    expect(load("permit fees").text).toContain("Not for parking tickets.");
  });
});

describe("passages", () => {
  test("a step comes after the steps before it and the conditions that lead to it", () => {
    const { text } = load("post the envelope to the registrar", { budget: 600 });
    expectInOrder(
      text,
      "If you need to submit an application",
      "NEVER sign on behalf",
      "First find out whether the house is listed",
      "# Other houses",
      "If the house is not listed",
      "Walk the plot",
      "Sketch each wall",
      "## Step 3: Submit\n\nPost the envelope",
    );
    expect(text).not.toContain("heritage office");
  });

  test("earlier steps come whole where there is room", () => {
    expect(load("post the envelope to the registrar", { budget: 2000 }).text).toContain(filler("tapes", 40));
  });

  test("the items of a numbered list are steps too, as are headings in Chinese", () => {
    const { text } = load("pull the rim upward", { budget: 500 });
    expectInOrder(text, "## Throwing", "On a cold day:", "1. Wedge", "2. Centre", "3. Open", "4. Pull");
    expectInOrder(load("倒入水淀粉勾芡", { budget: 250 }).text, "把锅烧到冒烟", "倒入水淀粉");
  });

  test("bullets under a condition are steps, and a bad example comes with the good one", async () => {
    const bullets = ["Drain the tank", "Unbolt the lid", "Swap the anode"].map(
      (step) => `- ${step}.\n\n${filler("tanks", 8).replace(/^(?=.)/gm, "  ")}`,
    );
    const examples = `## Wiring\n\n**Incorrect (no earth):**\n\n\`\`\`\n${"splice brown onto blue\n".repeat(30)}\`\`\`\n\n**Correct:**\n\n\`\`\`\n${"bond the chassis\n".repeat(25)}\`\`\``;
    const body = `${chapters("Flues", "Valves", "Pumps")}\n\n## Rust\n\nIf the water is brown:\n\n${bullets.join("\n\n")}\n\n${examples}`;
    const other = await built(skill("boiler", "Mends boilers.", body));
    expectInOrder(
      load("swap the anode", { budget: 400 }, other).text,
      "If the water",
      "Drain the",
      "Unbolt the",
      "Swap the",
    );
    expectInOrder(
      load("splice onto blue", { budget: 500 }, other).text,
      "Incorrect",
      "splice",
      "Correct",
      "bond the chassis",
    );
  });

  test("part of a table keeps its header, and part of a fence its fence", () => {
    expectInOrder(load("cone77", { budget: 400 }).text, "## Firing", "| Cone | Heat |\n|---|---|\n[… L", "| cone77 |");
    expectInOrder(
      load("celadon", { budget: 400 }).text,
      "## Glazes",
      "```python\n[… L",
      "def celadon",
      "reduce(pot)\n```",
    );
  });

  test("each gap and each entry of `more` can be read as the text says", () => {
    const { text, more } = load("cone77", { budget: 500 });
    const gaps = [...text.matchAll(/\[… (L\d+-L\d+)\]/g)].map(([, lines]) => `skills/pottery/SKILL.md#${lines}`);
    const all = text + show(shelf, gaps, "full").map((shown) => shown.text);
    const body = FILES["skills/pottery/SKILL.md"].split("\n").slice(4);
    expect(body.filter((line) => !all.includes(line))).toEqual([]);
    expect(more.length).toBeGreaterThan(0);
    for (const { id, tokens } of more) expect(countTokens(show(shelf, [id], "full")[0].text)).toBe(tokens);
  });

  test("the lines that a core points at can be read as it spells them", () => {
    const [, path, lines] = /Read the rest in (\S+): .*?(L\d+-L\d+)/.exec(show(shelf, ["pottery"], "core")[0].text);
    expect(show(shelf, [`${path}#${lines}`], "full")[0].source.path).toBe("skills/pottery/SKILL.md");
  });

  test("a passage is bound by its section's contract", async () => {
    const bound = (heading, comment) => `## ${heading}\n<!-- atom: ${comment} -->\n\n${filler(heading, 3)}`;
    const sections = [bound("Lye", '{requires: ["@t/gloves"]}'), bound("Bleach", '{conflicts: ["@t/gloves"]}')];
    const other = await built({
      ...skill("soap", "Makes soap.", `${chapters("Moulds", "Scents", "Oils", "Curing")}\n\n${sections.join("\n\n")}`),
      ...skill("gloves", "Protects hands.", "Wear nitrile."),
    });
    const { text, excluded } = load("soap with lye, lye or bleach", {}, other);
    expectInOrder(text, "Wear nitrile.", "Remark 0 on Lye");
    expect(text).not.toContain("on Bleach");
    expect(excluded.find(({ id }) => id.endsWith("bleach")).reason).toMatch(/conflicts/);
    expect(load("lye", { budget: 9000 }, other).skills).toEqual(["@t/soap", "@t/gloves"].reverse());
  });

  test("a BOM and CRLF change nothing", async () => {
    const saved = Object.entries(FILES).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
    expect(load("cone77 celadon", {}, await built(Object.fromEntries(saved))).text).toBe(load("cone77 celadon").text);
  });
});

test("at any budget the text and the atoms both fit, and the text is the source's, in order", () => {
  const word = fc.constantFrom(
    ..."permit fees envelope heritage tapes celadon cone5 rim wheels tea and then 勾芡 remark".split(" "),
  );
  const query = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => words.join(" "));
  const within = fc.constantFrom(undefined, undefined, "permits", "pottery");
  const property = fc.property(query, fc.integer({ min: 40, max: 5000 }), within, (query, budget, within) => {
    const { text, atoms, total_tokens, passages, more } = load(query, { budget, within });
    expect(Math.max(countTokens(text), total_tokens)).toBeLessThanOrEqual(budget);
    for (const { path, tokens } of atoms) expect(countTokens(shelf.read(path).toString())).toBe(tokens);
    const sourceOf = (id) => shelf.manifest.atoms.find((atom) => atom.id === id).source.path;
    passages.forEach(({ atom, lines }, at) => {
      expect(text).toContain(
        FILES[sourceOf(atom)]
          .split("\n")
          .slice(lines[0] - 1, lines[1])
          .join("\n")
          .trimEnd(),
      );
      const before = passages[at - 1];
      if (before && sourceOf(before.atom) === sourceOf(atom)) expect(lines[0]).toBeGreaterThan(before.lines[1]);
    });
    expect((text.match(/^```/gm) ?? []).length % 2).toBe(0);
    expect(more.length).toBeLessThanOrEqual(12);
    const lastLines = text.trimEnd().split("\n").slice(-more.length);
    for (const [at, { id }] of more.entries()) expect(lastLines[at].split(" ")[0]).toBe(id);
    if (passages.length > 0 && budget >= 300 && text.includes("[… L")) expect(more).not.toEqual([]);
  });
  fc.assert(property, { seed: 13, numRuns: 250 });
});
