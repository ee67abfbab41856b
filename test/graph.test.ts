import { beforeAll, describe, expect, test } from "vitest";
import { install, PANTRY } from "./support/installed.ts";
import { builtRepo } from "./support/release.ts";
import { skill } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const LABEL = 'say "hi" <b>&amp;</b> \\N | direction TB';
const SOUP = `requires: [stock, board]
conflicts: [instant]
enhances: [garnish]
related: ["@elsewhere/thing"]
relationships: [{label: '${LABEL}', target: knife}]
contract:
  conditionally-required: [{when: "diet:vegetarian", include: [mushroom]}]`;

let cwd: string;
const graph = (...args: string[]) => skillpress(["graph", ...args], { cwd });
const json = (...args: string[]) => skillpressJson(["graph", ...args], { cwd }).json;

beforeAll(() => {
  const skills = {
    soup: SOUP,
    stock: "requires: [knife]",
    board: "requires: [knife]",
    knife: "requires: [steel]",
    steel: "related: [soup]",
    instant: "",
    garnish: "",
    mushroom: "",
    alone: "",
  };
  const files = Object.entries(skills).map(([name, frontmatter]) => [
    `skills/${name}/SKILL.md`,
    skill(name, { frontmatter }),
  ]);
  cwd = builtRepo(Object.fromEntries(files));
});

describe("graph", () => {
  test("lists a shared subtree once, and marks cycles and absent packs", () => {
    const { stdout } = graph("soup");
    expect(stdout.match(/@kitchen\/steel/g)).toHaveLength(1);
    expect(stdout).toContain("@kitchen/knife  (shown elsewhere)");
    expect(stdout).toContain("related @kitchen/soup  (cycle)");
    expect(stdout).toContain("conditionally-required (when diet:vegetarian) @kitchen/mushroom");
    expect(stdout).toContain("(the pack @elsewhere is not installed)");
  });

  test("follows dependants by verb, to a depth", () => {
    const { nodes } = json("skills/steel/SKILL.md", "--dependants", "--verb", "requires", "--depth", "1");
    expect(nodes).toMatchObject([{ id: "@kitchen/steel" }, { id: "@kitchen/knife", depth: 1, more: 2 }]);
  });

  test("shows a conflict from either side", () => {
    expect(graph("instant").stdout).toContain("conflicts @kitchen/soup");
  });

  test("sums up the whole build", () => {
    expect(graph().stdout).toContain("and 1 without any");
  });

  test.each([
    [["steel"], "required", 3],
    [["garnish"], "optional", 1],
    [["mushroom"], "conditional", 1],
    [["mushroom", "--intent", "diet=vegetarian"], "required", 1],
    [["instant"], "none", 0],
  ])("--why %j is %s", (args, status, steps) => {
    const answer = skillpressJson(["graph", "soup", "--why", ...args], { cwd });
    expect([answer.json.status, answer.json.edges.length, answer.status]).toEqual([status, steps, steps ? 0 : 1]);
  });

  test("keeps a label as text in diagrams", () => {
    expect(graph("soup", "--format", "dot").stdout).toContain('say \\"hi\\" <b>&amp;amp;</b> \\\\N |');
    expect(graph("soup", "--format", "mermaid").stdout).toContain(
      "say #34;hi#34; #60;b#62;#38;amp#59;#60;/b#62; #92;N #124; direction#32;TB",
    );
  });

  test("reaches into installed packs", async () => {
    const root = builtRepo({ "skills/pie/SKILL.md": skill("pie", { frontmatter: 'requires: ["@pantry/base"]' }) });
    await install(root, PANTRY);
    const { stdout } = skillpress(["graph", "pie", "--why", "@pantry/simmer"], { cwd: root });
    expect(stdout).toContain("→ requires @pantry/base\n  → requires @pantry/simmer");
  });

  test("mends slips", () => {
    expect(graph("suop")).toMatchObject({ status: 1, stderr: expect.stringContaining('"soup"') });
    expect(graph("soup", "--verb", "require")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"requires"'),
    });
    expect(graph("--why", "soup").status).toBe(2);
  });
});
