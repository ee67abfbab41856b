import { judgeMemory, judgePreload } from "@skillpress/rules/agents/gates";
import { toolEntries } from "@skillpress/rules/agents/tool-entries";
import { check } from "@skillpress/rules/check";
import { agentFile } from "@skillpress/rules/example-files";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const UNDECLARED = { fault: "undeclared" };
const unmentioned = (...names) => ({ fault: "unmentioned", names });

describe("the preload gate", () => {
  it.each([
    ["no section", undefined, ["api"], undefined],
    ["no key", "- api", undefined, UNDECLARED],
    ["an empty key", "- api", null, UNDECLARED],
    ["an empty list", "- api", [], UNDECLARED],
    ["a list without names", "- api", ["", null], UNDECLARED],
    ["text for a list", "- api", "api", UNDECLARED],
    ["an empty section", "", ["api"], unmentioned("api")],
    ["more in the section than in the list", "- api\n- db", ["api"], undefined],
    ["a link target", "[Design](../skills/api/SKILL.md)", ["api"], undefined],
    ["emphasis and punctuation", "Use _api_, then **db**.", ["api", "db"], undefined],
    ["the start of a longer name", "- api-design", ["api"], unmentioned("api")],
    ["the end of a longer name", "- rest-api\n- db", ["api", "db", "ui"], unmentioned("api", "ui")],
    ["a plugin's skill", "- api", ["web:api"], undefined],
    ["Chinese around the name", "使用api技能", ["api"], undefined],
    ["Chinese names", "使用部署技能", ["部署", "回滚"], unmentioned("回滚")],
  ])("%s", (_, section, skills, verdict) => expect(judgePreload(section, skills)).toEqual(verdict));

  it.each([
    ["a subsection", "## Skills\n\n### Core\n\n- api", 0],
    ["a heading in a code block", "## Skills\n\n```md\n## Other\n```\n\n- api", 0],
    ["a heading in a quote", "## Skills\n\n> ## Note\n\n- api", 0],
    ["a second Skills section", "## Skills\n\n- db\n\n## Notes\n\n## Skills\n\n- api", 0],
    ["a section that is only an example", "```md\n## Skills\n```", 0],
    ["other headings", "### Skills\n\n## Skills to learn", 0],
    ["the next section", "## Skills\n\n- db\n\n## Notes\n\n- api", 1],
    ["the next title", "## Skills\n\n- db\n\n# api", 1],
    ["a heading on the last line", "api\n\n## Skills", 1],
  ])("reads the section's own text: %s", async (_, body, count) => {
    const { diagnostics } = await check({ files: agentFile("skills: [api]", body), rules: ["agent/skills-preload"] });
    expect(diagnostics).toHaveLength(count);
  });
});

describe("the memory gate", () => {
  it.each([
    [undefined, undefined, []],
    ["Read, TodoWrite, NotebookEdit, Bash(echo a, Write, b)", undefined, []],
    ["Read", "user", []],
    ["Edit", "project", []],
    ["Read, Edit", undefined, ["Edit"]],
    [["Write", "Edit"], null, ["Edit", "Write"]],
    ["Write(docs/**)", "user", ["Write"]],
    ["Write", "Project", ["Write"]],
    ["Write", ["project"], ["Write"]],
  ])("tools %j with memory %j", (tools, memory, writers) => expect(judgeMemory(tools, memory)).toEqual(writers));
});

it("neither gate runs unless it is asked for", async () => {
  const { diagnostics } = await check({ files: agentFile("tools: Edit", "## Skills\n\n- api") });
  expect(diagnostics.filter(({ rule }) => rule.startsWith("agent/"))).toEqual([]);
});

it("tools give the same entries as text and as a list", () => {
  const entries = fc.array(fc.constantFrom("Read", "Bash(git:*)", "Agent(a, b)", "Bash(echo (a, b))", "mcp__x__*"));
  const holds = fc.property(entries, (list) => {
    expect(toolEntries(list.join(" ,"))).toEqual(list);
    expect(toolEntries(list)).toEqual(list);
  });
  fc.assert(holds, { seed: 1 });
});
