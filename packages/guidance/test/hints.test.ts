import { RULES as GUIDANCE_RULES } from "@skillpress/guidance/registry";
import { check } from "@skillpress/rules/check";
import { anyFile, skillFile } from "@skillpress/rules/example-files";
import { RULES } from "@skillpress/rules/registry";
import { expect, it } from "vitest";

const found = async (files: Record<string, string>, ...rules: string[]) =>
  (await check({ files, rules }, [...RULES, ...GUIDANCE_RULES])).diagnostics;
const section = (title: string, sentences: number, more = ""): string =>
  `## ${title}\n\n${"Ship it. ".repeat(sentences)}\n\n${more}\n\n`;

it("never sends a dead link to another skill back to the skill itself", async () => {
  const body = "See [one](../gone/SKILL.md) and [two](../lnt/SKILL.md).";
  const files = { ...skillFile("", body), ...skillFile("", "Lint it.", "lint") };
  expect((await found(files, "audit/broken-pointer")).map(({ hint }) => hint)).toEqual([
    "Add the file, or remove the pointer.",
    'Did you mean "../lint/SKILL.md"?',
  ]);
});

it("gives a long body the same count in the audit as in check", async () => {
  const files = skillFile("", "Ship it all the way to the customers now.\n".repeat(700));
  const [checked] = await found(files, "skill/body-too-long");
  const audited = await found(files, "audit/over-budget", "audit/too-many-lines");
  expect(audited.map(({ severity }) => severity)).toEqual(["error", "error"]);
  for (const { message, hint } of audited) {
    const [, size = "none"] = /has ([\d,]+ \w+); the Agent Skills specification/.exec(message) ?? [];
    expect(checked?.message).toContain(size);
    expect(`${message} ${hint}`).not.toMatch(/3,500|150/);
  }
});

it("says that the default budget is Skillpress's own", async () => {
  expect(await found(skillFile("", "Ship it. ".repeat(1300)), "audit/over-budget")).toMatchObject([
    { severity: "note", message: expect.stringContaining("Skillpress's default budget of 3,500") },
  ]);
});

it("proposes moving examples, and never the procedure, what is mandatory or the list of references", async () => {
  const body = [
    section("The Process", 0, `\`\`\`dot\n${"tag -> push;\n".repeat(300)}\`\`\``),
    section("Step 1: Tag", 150),
    section("Step 2: Push", 150),
    section("Review (MANDATORY)", 600),
    section("Further files", 400, "Read `references/a.md` or `references/b.md`."),
    section("Regions", 300),
    section("Examples", 100),
  ];
  const [{ hint = "" } = {}] = await found(skillFile("", body.join("")), "audit/over-budget");
  expect(hint.match(/"[^"]+"/g)).toEqual(['"Examples"', '"Regions"']);
});

it("names every plugin that has an agent, and the plugin that is absent", async () => {
  const plugin = (name: string) => ({
    [`plugins/${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }),
    ...anyFile(`plugins/${name}/agents/pilot.md`, `name: ${name}-pilot\ndescription: Steers at ${name}.`),
  });
  const caller = skillFile("", "```\nsubagent_type: deep-space-pilot\n```");
  expect(await found({ ...plugin("air"), ...plugin("sea"), ...caller }, "graph/unknown-name")).toMatchObject([
    { hint: 'There is no plugin "deep-space" here. Did you mean "air-pilot" or "sea-pilot"?' },
  ]);
});

it("spells out the id of a skill whose name is not its folder's", async () => {
  const files = {
    ...anyFile("skills/release/SKILL.md", "name: ship\ndescription: Ships."),
    "skillpress.yaml": "name: ops\n",
  };
  expect((await found(files, "skill/name-mismatch"))[0]?.hint).toContain("@ops/release");
});
