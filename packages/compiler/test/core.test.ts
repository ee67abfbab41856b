import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { authorsText, findFaults } from "./support/core-faults.js";
import { filler, projectFile } from "./support/project-file.ts";

const skill = (body, description) => `---\nname: demo\ndescription: ${JSON.stringify(description)}\n---\n\n${body}\n`;
const coreOf = async (body, description = "Ship a service.", core = 200) =>
  (await projectFile(skill(body, description), "skill", { summary: 40, core }))[0].text.core;
const times = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("\n");
const fenced = (code) => `\`\`\`js\n${code}\n\`\`\``;

describe("a rule from far down", () => {
  test.each([
    "Keep calm. Never drop a column that the old build reads.",
    "Never:\n\n- Skip the smoke test",
    "## Rules\n\n- Deploy on weekdays only",
    "## Hotfixes\n\nIf the tree is dirty, stop.\n\nNever create a branch.",
    "Never restart the queue.\n\nHowever, a stuck one may be restarted once.",
    "## Limits\n\n| Store | Limit |\n|-|-|\n| Queue | Never purge it by hand |",
    "## Queues\n\n### Draining\n\nNever purge a queue by hand.",
    "## Queues\n\nIf the broker is shared, take care.\n\n### Draining\n\nOn the primary:\n\n- NEVER purge a queue",
    "## Step 2: Ship\n\nNEVER ship with a red build.",
    "先备份。禁止在生产环境直接修改数据。",
    "Сделайте копию. Никогда не удаляйте журнал.",
  ])("comes with its heading, label, condition and exception: %j", async (rule) => {
    expect(await coreOf(`${filler(12)}\n\n${rule}`)).toContain(rule);
  });

  test.each([
    'The call never returns. He wrote "never stop" twice.',
    "Never use the flags above.",
    "Fall back to the second form when the first one fails. Never just skip.",
    "## Step 2: Ship\n\nNever wait.",
  ])("is not taken from %j", async (text) => {
    expect(await coreOf(`${filler(12)}\n\n${text}`)).not.toMatch(/never/i);
  });
});

test("the one procedure is shown with every step", async () => {
  const steps = times(5, (n) => `${n}. Open valve ${n}. ${filler(1)} ${filler(1)}`);
  expect(await coreOf(`## Notes\n\n${filler(9)}\n\n## Workflow\n\n${steps}`)).toContain("5. Open valve 5. [… L");
});

test("steps of one branch keep their condition, and the other branch is named", async () => {
  const branch = (name) =>
    `## Steps for ${name}\n\n${times(20, (n) => `${n}. Turn the dial of ${name} to mark ${n}.`)}`;
  const core = await coreOf(`${branch("gas ovens")}\n\n${branch("wood ovens")}`);
  expect(core).toContain("## Steps for gas ovens\n\n1. Turn");
  expect(core).toMatch(/Read the rest in sources\/demo\.md: Steps for wood ovens L29-L50\n$/);
});

test("a cut list says that items are left, and where", async () => {
  const core = await coreOf(times(60, (n) => `- Check gauge ${n}`));
  const shown = core.match(/^- /gm).length;
  expect(core).toContain(`- Check gauge ${shown}\n\n[… more items L${6 + shown}-L65]`);
});

test("long code is shown from past its imports and its bad example, with the cuts marked", async () => {
  const code = `import a from "a";\nimport b from "b";\n\n// Bad\nleak();\n\n// Good\n${times(90, (n) => `close(${n});`)}`;
  const core = await coreOf(`Close them like this:\n\n${fenced(code)}`);
  expect(core).toMatch(
    /Close them like this:\n\n```js\n\[… L9-L14\]\n\/\/ Good\nclose\(1\);[^`]+;\n\[… L\d+-L106\]\n```/,
  );
});

test.each([
  ["Ships a service to one more region. ", "Not for databases; use move-data."],
  ["把服务发布到一个新的区域。", "不适用于数据库。"],
  ["Выпускает сервис в новом регионе. ", "Не используй для баз данных."],
])("a long description keeps what the skill is not for: %j", async (purpose, boundary) => {
  expect(await coreOf(filler(12), purpose.repeat(30) + boundary)).toContain(`[…] ${boundary}`);
});

test("at any ceiling, nothing is shown without what it needs", async () => {
  const pairs = [
    (n) => [`**Problem:** Leak ${n}.\n\n**Fix:** Seal ${n}. ${filler(1)}`, `Leak ${n}.`, `Seal ${n}.`],
    (n) => [`**Bad:**\n\n${fenced(`leak(${n})`)}\n\n**Good:**\n\n${fenced(`seal(${n})`)}`, `leak(${n})`, `seal(${n})`],
    (n) => [`Run these for pump ${n}:\n\n- Prime ${n}. ${filler(1)}`, `pump ${n}:`, `Prime ${n}.`],
    (n) => [`If tank ${n} is full, wait.\n\n${filler(2)}\n\nNever drain ${n}.`, `drain ${n}.`, `tank ${n} is full`],
    (n) => [`Vent ${n}.\n\nUnless hatch ${n} is shut. ${filler(1)}`, `Vent ${n}.`, `hatch ${n} is shut`],
  ];
  const kinds = fc.array(fc.constantFrom(...pairs), { minLength: 6, maxLength: 9 });
  const property = fc.asyncProperty(kinds, fc.integer({ min: 40, max: 300 }), async (chosen, ceiling) => {
    const parts = chosen.map((pair, index) => pair(index));
    const core = await coreOf(parts.map(([text], n) => `## Part ${n}\n\n${text}`).join("\n\n"), undefined, ceiling);
    for (const [, shown, needed] of parts) if (core.includes(shown)) expect(core).toContain(needed);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each(["**IMPORTANT**: ", "> [!WARNING]\n> ", "注意：", "ВАЖНО: "])(
  "a warning labelled %j is shown, or its cut says so",
  async (label) => {
    const warning = `${label}Measure the pressure at the far end of the pipe, with every tap open.`;
    expect(await coreOf(`${filler(12)}\n\n${warning}`)).toContain(warning);
    expect(await coreOf(`${filler(12)}\n\n## Step 2: Test\n\n${warning}`)).toContain(", with a warning]");
  },
);

describe("long code", () => {
  test("is shown from the head of its main definition to the end of a statement", async () => {
    const type = `interface Pump {\n${times(20, (n) => `  dial${n}: number;`)}\n}`;
    const body = times(40, (n) => `  open(${n}, {\n    slowly: true,\n  });`);
    const core = await coreOf(`## Draining\n\n${fenced(`${type}\n\nfunction drain() {\n${body}\n}`)}`);
    expect(core).toContain("```js\n[… L9-L31]\nfunction drain() {\n  open(1, {");
    expect(core).toContain("  });\n  [… L");
  });

  test("keeps its docstring", async () => {
    const code = `def drain():\n    """\n${times(4, (n) => `    Note ${n}.`)}\n    """\n${times(40, (n) => `    turn(${n})`)}`;
    expect(await coreOf(`~~~python\n${code}\n~~~`)).toContain('def drain():\n    """\n    Note 1.');
  });

  test("that draws a graph is shown by its edges", async () => {
    const graph = `digraph {\n${times(30, (n) => `  tank${n} [shape=box];`)}\n${times(30, (n) => `  tank${n} -> sea;`)}\n}`;
    expect(await coreOf(`~~~dot\n${graph}\n~~~`)).toContain("digraph {\n[… L8-L37]\n  tank1 -> sea;");
  });

  test("is cut at a line where no statement fits", async () => {
    const code = `// Empty every tank\npump.drain(\n${times(150, (n) => `  tank${n},`)}\n);`;
    expect(await coreOf(fenced(code))).toContain("// Empty every tank\npump.drain(\n  tank1,");
  });
});

test("a sentence is not ended inside an interrupting clause", async () => {
  const description = `Drain the tank with the small electric pump or, when that is too slow, ${"very ".repeat(150)}big pails.`;
  expect(await coreOf(filler(12), description)).not.toContain("when that is");
});

test("steps keep their substance, though fewer are shown", async () => {
  const steps = times(12, (n) => `${n}. **Open the valve.** Turn wheel ${n} to the left until it stops. ${filler(1)}`);
  const core = await coreOf(`## Workflow\n\n${steps}`);
  expect(core).toContain("3. **Open the valve.** Turn wheel 3 to the left until it stops.");
  expect(core).not.toContain("** […]");
});

test("a terse rule is not shown apart from its subject", async () => {
  expect(await coreOf(`${filler(12)}\n\nNever skip the question.\n\n${filler(3)}`)).not.toContain("Never skip");
});

test("a heading in a template with a fence of its own names no part", async () => {
  const template = `\`\`\`markdown\n# Report\n\n${fenced("draw()")}\n\n## Open questions\n\nNone.\n\`\`\``;
  const core = await coreOf(`${filler(12)}\n\n## Output\n\n${template}`);
  expect(core).toContain("Output L");
  expect(core).not.toContain("Open questions");
});

test("code goes on from a short statement into the long one after it", async () => {
  const code = `task:\n  agent: plumber\n  prompt: |\n${times(60, (n) => `    Inspect joint ${n}.`)}`;
  expect(await coreOf(`~~~\n${code}\n~~~`)).toContain("  prompt: |\n    Inspect joint 1.");
});

test("a warning about text that is cut is only pointed to", async () => {
  const core = await coreOf(
    `${filler(12)}\n\n**Warning:** Doing these in another order floods the cellar and the yard.`,
  );
  expect(core).toContain(", with a warning]");
  expect(core).not.toContain("floods");
});

test("the strongest rule of a subsection goes ahead of weaker ones above it", async () => {
  const weaker = times(4, (n) => `## Pump ${n}\n\nNever run pump ${n} while it is dry.\n`);
  const strongest = "## Tanks\n\n### Cleaning\n\nNEVER enter a tank alone.";
  expect(await coreOf(`${filler(12)}\n\n${weaker}\n${strongest}`)).toContain(strongest);
});

test.each([
  ["Bake only two if one is left from yesterday.", true],
  ["如果昨天有剩余，就少烤一个。", true],
  ["Если один остался, испеките два.", true],
  ["Let them cool.", false],
])("the cut in a paragraph that ends %j says whether conditions follow", async (end, isLimited) => {
  const paragraph = `Bake three loaves. ${"Dust the board with flour. ".repeat(60)}${end}`;
  for (const after of ["", "\n\nSweep up."]) {
    const core = await coreOf(paragraph + after);
    expect(core).toContain("Bake three loaves.");
    expect(/flour\. \[… (?:L6, )?conditions follow\]/.test(core), core).toBe(isLimited);
  }
});

describe("a comment", () => {
  const around = (comment) => coreOf(`Fill in the form.\n\n${comment}\n\nSign it.\n\n${filler(12)}`);

  test.each(["<!-- Write every date with its year. -->", "<!-- 所有日期都要写上年份 -->"])(
    "with prose is shown: %j",
    async (comment) => expect(await around(comment)).toContain(`form.\n\n${comment}\n\nSign it.`),
  );

  test("that is long is marked", async () => {
    expect(await around(`<!-- ${"Write every date in full. ".repeat(20)}-->`)).toContain("form.\n\n[… L8]\n\nSign it.");
  });

  test.each(["toc", "BEGIN list of the forms", "markdownlint-disable MD013", "Copyright the makers of this form"])(
    "for tools or lawyers is dropped: %j",
    async (words) => expect(await around(`<!-- ${words} -->`)).toContain("form.\n\nSign it."),
  );
});

test.each(["any of these apply", "the following apply"])("a rule for when %s comes with its list", async (pointer) => {
  const rule = `Do NOT raise an alarm when ${pointer}. ${"They are harmless and common. ".repeat(5).trim()}`;
  const core = await coreOf(`${filler(12)}\n\n${rule}\n\n- The tank is being cleaned\n\n${filler(12)}`);
  expect(core).toContain(`${rule}\n\n- The tank is being cleaned`);
});

test("a cut says when it starts with the exceptions to what is shown", async () => {
  const exceptions = `Skip it only when the tank ${"is very cold and ".repeat(90)}empty:\n\n- in winter`;
  const core = await coreOf(`${filler(5)}\n\n${exceptions}`);
  expect(core).toContain("[… L16-L18, with conditions]");
});

test("a command that is pointed to past another paragraph comes with its pointer", async () => {
  const body = `Run the command below. ${filler(1)} ${filler(1)}\n\nA minute is enough.\n\n${fenced("drain(tank)")}`;
  for (let ceiling = 60; ceiling <= 160; ceiling += 10) {
    const core = await coreOf(`${body}\n\n${filler(12)}`, undefined, ceiling);
    if (ceiling === 160 || core.includes("Stage 0")) expect(core).toContain("drain(tank)");
  }
});

describe("a reference", () => {
  const referenceCore = async (text) => (await projectFile(text, "document", { summary: 40, core: 200 }))[0].text.core;

  test("is shown by its rows, not its date and purpose", async () => {
    const rows = times(40, (n) => `| Pipe ${n} | ${n} mm |`);
    const core = await referenceCore(
      `# Pipes\n\nLast checked: 2020-01-02\n\nThis document lists pipes.\n\n## Sizes\n\n| Pipe | Bore |\n|-|-|\n${rows}`,
    );
    expect(core).toContain("[… L3-L5]\n\n## Sizes\n\n| Pipe | Bore |\n|-|-|\n| Pipe 1 | 1 mm |");
  });

  test("that opens with code keeps its strongest prohibition", async () => {
    const core = await referenceCore(
      `${fenced(times(90, (n) => `open(${n});`))}\n\nDo NOT open two valves at once, even when the tank is nearly empty.`,
    );
    expect(core).toMatch(/open\(1\);.+Do NOT open two valves/s);
  });

  test("is shown by its rows where their announcement leaves no room for them", async () => {
    const intro = `The table below has every pipe. ${"It was drawn up with care. ".repeat(22)}`;
    const rows = times(40, (n) => `| Pipe ${n} | ${n} mm |`);
    const core = await referenceCore(`# Pipes\n\n${intro}\n\n## Sizes\n\n| Pipe | Bore |\n|-|-|\n${rows}`);
    expect(core).toContain("[… L3]\n\n## Sizes\n\n| Pipe | Bore |\n|-|-|\n| Pipe 1 | 1 mm |");
  });

  test("passes over enums, and names the parts under its lone heading", async () => {
    const code = `class Size(Enum):\n${times(12, (n) => `    S${n} = ${n}`)}\n\ndef fit():\n${times(9, (n) => `    turn(${n})`)}\n\n${times(60, (n) => `fit(${n})`)}`;
    const parts = ["Bends", "Joints", "Taps"].map((name) => `### ${name}\n\n~~~python\n${code}\n~~~`);
    const core = await referenceCore(`# Pipes\n\n## Templates\n\n${parts.join("\n\n")}`);
    expect(core).toContain("]\ndef fit():");
    expect(core).toMatch(/: Joints L\d+-L\d+; Taps L\d+-L\d+\n$/);
  });
});

describe("any mix of blocks", () => {
  const sentences = (name, count) =>
    times(count, (n) => `Gauge ${name}x${n} shows the level of a tank.`).replaceAll("\n", " ");
  const shapes = [
    (id, size) => sentences(id, size),
    (id) => `## Part ${id}`,
    (id) => `### Detail ${id}`,
    (id, size) => `**Question ${id}:**\n\n${sentences(id, size)}`,
    (id, size) => `Status: ${sentences(id, size)}`,
    (id, size) => `Check these for ${id}:\n\n${times(size, (n) => `- ${sentences(`${id}i${n}`, 2)}`)}`,
    (id, size) =>
      times(size, (n) => `${n}. **Stage ${id}s${n}**:\n   - ${sentences(`${id}s${n}`, 3)}\n   - Log ${id}s${n}`),
    (id, size) => `## Rules\n\n${times(size, (n) => `- Never open hatch ${id}h${n} at sea.`)}`,
    (id, size) => `| Tank ${id} | Use |\n|-|-|\n${times(size, (n) => `| ${id}r${n} | Holds water |`)}`,
    (id, size) =>
      `Run ${id}:\n\n${fenced(`function run${id}() {\n${times(size * 3, (n) => `  turn("${id}", ${n});`)}\n}`)}`,
    (id, size) => `> **Warning:** ${sentences(id, size)}`,
  ];
  const bodies = fc
    .array(fc.tuple(fc.constantFrom(...shapes), fc.integer({ min: 1, max: 16 })), { minLength: 2, maxLength: 9 })
    .map((blocks) =>
      [...blocks.map(([shape, size], index) => shape(`b${index}`, size)), sentences("end", 40)].join("\n\n"),
    );

  test("has each line shown or marked in its place, and no cut after a colon", async () => {
    const property = fc.asyncProperty(bodies, fc.integer({ min: 80, max: 300 }), async (body, ceiling) => {
      const source = skill(`# Demo\n\n${body}`, "Ship a service.");
      const core = await coreOf(`# Demo\n\n${body}`, undefined, ceiling);
      expect(findFaults(core, source, [1, source.split("\n").length]), core).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("fills the core with its author's words", async () => {
    const property = fc.asyncProperty(bodies, async (body) => {
      const core = await coreOf(body);
      expect(countTokens(authorsText(core)), core).toBeGreaterThanOrEqual(110);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("is checked by a reader that sees an unmarked cut, a misplaced mark and a bare lead-in", () => {
    const faultsOf = (core) => findFaults(core, "One.\n\nTwo:\n\nThree.", [1, 5]).length;
    const cores = ["One.\n\n[… L3-L5]", "One.\n\nThree.", "One.\n\nThree.\n\n[… L3]", "One.\n\nTwo:\n\n[… L5]"];
    expect(cores.map(faultsOf)).toEqual([0, 1, 1, 1]);
  });
});
