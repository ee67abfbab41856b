import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { answerQuery } from "../packages/mcp/src/query.ts";
import { Library } from "../packages/runtime/src/library/library.ts";
import { describeBrowser, openFile } from "./support/browser.ts";
import { builtRepo } from "./support/release.ts";
import { type Files, skill } from "./support/repo.ts";
import { type Json, skillpress, skillpressJson } from "./support/run.ts";

const uses = (name: string): string => `Always use the \`${name}\` skill first.`;
const IF_VEGAN = "If the guest is vegan, use the `pick-mushrooms` skill first.";
const MARKUP = "See also the `plate-up` skill, which says 1 < 2 & more: {a}.";

function skills(bodies: Record<string, string>, frontmatter: Record<string, string> = {}): Files {
  return Object.fromEntries(
    Object.entries(bodies).map(([name, body]) => [
      `skills/${name}/SKILL.md`,
      skill(name, { body: `# Steps\n\n${body}\n`, frontmatter: frontmatter[name] }),
    ]),
  );
}

const KITCHEN = skills(
  {
    "make-soup": [uses("make-stock"), "[The stock](../make-stock/SKILL.md)", IF_VEGAN, MARKUP, uses("open-tin")].join(
      "\n\n",
    ),
    "make-stock": uses("boil-water"),
    ...{ "boil-water": "Boil.", "pick-mushrooms": "Pick.", "plate-up": "Plate.", "hone-knife": "Hone." },
    ...{ "open-tin": "Open.", "wash-up": "Wash." },
  },
  { "make-soup": "related: [wash-up]", "make-stock": "requires: [hone-knife]", "open-tin": "conflicts: [make-soup]" },
);
const SOUP = "skills/make-soup/SKILL.md";
const short = ({ source, target }: Json): string => `${source} ${target}`.replaceAll("@kitchen/", "");

describe("inferred edges", () => {
  let cwd: string;
  const graph = (...args: string[]) => skillpress(["graph", ...args], { cwd }).stdout;
  const why = (...args: string[]) => skillpressJson(["graph", "make-soup", "--why", ...args], { cwd });
  beforeAll(() => {
    cwd = builtRepo(KITCHEN);
    skillpress(["build", "--report"], { cwd });
  });

  test("follow the declared ones, with no link beside a stronger edge", () => {
    for (const text of [graph("make-soup"), graph()]) {
      expect(text).toMatch(/related @kitchen\/wash-up.*requires \(inferred\) @kitchen\/make-stock/s);
      expect(text).not.toContain("see-also");
    }
    expect(graph("make-soup", "--verb", "see-also")).toContain("see-also (link) @kitchen/make-stock");
    expect(graph("make-soup", "--intent", "a=b")).toContain("requires (inferred, when the guest is vegan)");
    expect(graph("--format", "dot")).toContain('"requires (inferred)", style=dashed, color=');
    expect(graph("--format", "mermaid")).toMatch(/linkStyle \d/);
  });

  test.each([
    ["make-stock", "optional", 1, true],
    ["hone-knife", "optional", 2, true],
    ["pick-mushrooms", "conditional", 1, false],
    ["boil-water", "conditional", 2, false],
    ["open-tin", "refused", 1, false],
    ["plate-up", "none", 1, false],
  ])("--why %s is %s, as resolve has it", (target, status, steps, isLoaded) => {
    const { json, status: exitCode } = why(target);
    expect([json.status, json.edges.length, exitCode]).toEqual([status, steps, status === "none" ? 1 : 0]);
    const { file, line, text } = json.edges[0].evidence;
    expect(readFileSync(join(cwd, file), "utf8").split("\n")[line - 1]?.replaceAll("`", "")).toContain(
      text.replaceAll("`", ""),
    );
    expect(graph("make-soup", "--why", target)).toContain(`${SOUP}:${line}: ${text}`);
    const { atoms } = skillpressJson(["resolve", "make-soup"], { cwd }).json;
    expect(atoms.some(({ id }: Json) => id === `@kitchen/${target}`)).toBe(isLoaded);
  });

  test("keep their evidence in the YAML files and in prime_query", () => {
    const library = new Library(join(cwd, "dist"));
    const { edges } = library.manifest.atoms.find(({ id }) => id === "@kitchen/make-soup") ?? {};
    for (const file of ["atom.yaml", "graph.yaml"]) {
      expect(parse(readFileSync(join(cwd, "dist/@kitchen/make-soup", file), "utf8")).relations).toEqual(edges);
    }
    for (const id of ["make-soup", "pick-mushrooms"]) {
      const { results } = answerQuery(library, { scope: "related", id, level: "core", limit: 20 });
      expect(results.map(({ reason }) => reason).join("\n")).toMatch(
        /requires \S+: "If the guest is vegan.*SKILL.md:\d+/,
      );
    }
  });

  describeBrowser("in the report", () => {
    test("show their sentence, place and condition at both ends", async () => {
      const report = join(cwd, "dist", "report.html");
      const page = await openFile(report, "atom?id=@kitchen/make-soup");
      const list = page.getByRole("region", { name: "Edges out" });
      await list.waitFor();
      const rows = await list.locator("li").allTextContents();
      expect(rows[0]).toContain("wash-up");
      expect(rows.filter((row) => row.includes("make-stock"))).toHaveLength(1);
      expect(rows.join("\n")).toContain("1 < 2 & more");
      const other = await openFile(report, "atom?id=@kitchen/pick-mushrooms");
      const evidence = await other.getByRole("region", { name: "Edges in" }).locator(".evidence").textContent();
      expect(evidence).toMatch(/^When the guest is vegan.*If the guest.*make-soup\/SKILL.md:\d+$/);
    });
  });
});

describe("graph --adopt", () => {
  const adopt = (cwd: string, ...args: string[]) => skillpressJson(["graph", "--adopt", ...args], { cwd });
  const reasons = ({ left_out }: Json): Json =>
    Object.fromEntries(left_out.map((edge: Json) => [short(edge), edge.reason]));
  const declared = (cwd: string): string[] => {
    expect(skillpress(["build"], { cwd }).status).toBe(0);
    const { edges } = skillpressJson(["graph"], { cwd }).json;
    return edges.filter(({ inferred }: Json) => !inferred).map(short);
  };

  test("writes only on request, keeps every other byte, and then refuses the stale build", () => {
    const text = (more: string): string =>
      `\ufeff---\r\nname: make-soup # ours\r\ndescription: Soup.\r\nmetadata:\r\n  v: '1'\r\n${more}---\r\n\n${uses("make-stock")}\r\n`;
    const cwd = builtRepo({ ...skills({ "make-stock": uses("boil-water"), "boil-water": "Boil." }), [SOUP]: text("") });
    expect(skillpress(["graph", "--adopt"], { cwd }).stdout).toContain('    requires: "make-stock"\n');
    expect(readFileSync(join(cwd, SOUP), "utf8")).toBe(text(""));
    expect(adopt(cwd, "make-soup", "--write").json.written).toBe(true);
    expect(readFileSync(join(cwd, SOUP), "utf8")).toBe(text('  requires: "make-stock"\r\n'));
    expect(JSON.stringify(adopt(cwd, "--write").json)).toContain("stale-build");
    expect(declared(cwd)).toEqual(["make-soup make-stock"]);
    expect(adopt(cwd, "make-soup").json.files).toEqual([]);
  });

  test("leaves a file that is marked as generated alone", () => {
    const body = `<!-- Generated by make. Do not edit. -->\n\n${uses("make-stock")}`;
    const cwd = builtRepo(skills({ "make-soup": body, "make-stock": uses("boil-water"), "boil-water": "Boil." }));
    const before = readFileSync(join(cwd, SOUP), "utf8");
    expect(reasons(adopt(cwd, "--write").json)).toEqual({ "make-soup make-stock": "generated" });
    expect(readFileSync(join(cwd, SOUP), "utf8")).toBe(before);
    expect(declared(cwd)).toEqual(["make-stock boil-water"]);
  });

  test("leaves out what a build would refuse, and says why", () => {
    const cwd = builtRepo({
      ...KITCHEN,
      ...skills(
        {
          "lay-egg": uses("raise-hen"),
          "raise-hen": uses("lay-egg"),
          "mere-fact": uses("wash-up"),
          "needs-jq": uses("wash-up"),
        },
        { "mere-fact": "metadata:\n  kind: fact", "needs-jq": "requires: {bins: [jq]}" },
      ),
      ...skills({ "bake-pie": uses("roll-dough"), "roll-dough": "Roll." }),
      "more/skills/roll-dough/SKILL.md": skill("roll-dough"),
    });
    const found = reasons(adopt(cwd, "--write").json);
    expect(found).toMatchObject({
      "lay-egg raise-hen": "cycle",
      "raise-hen lay-egg": "cycle",
      "make-soup open-tin": "build",
      "make-soup pick-mushrooms": "conditional",
      "mere-fact wash-up": "kind",
      "needs-jq wash-up": "frontmatter",
    });
    expect(Object.values(found)).toContain("ambiguous");
    expect(declared(cwd)).toEqual(
      expect.arrayContaining([
        "make-soup make-stock",
        "make-soup plate-up",
        "make-soup wash-up",
        "make-stock boil-water",
      ]),
    );
  });

  test("declares alternatives, agents, commands and copies", () => {
    const soup = skill("make-soup", {
      body: "Not this one. `make-stew` instead.\n\nAlways dispatch the `soup-taster` agent first.\n",
    });
    const cwd = builtRepo({
      ...skills({ "make-stew": "Stew." }),
      [SOUP]: soup,
      ".claude/skills/make-soup/SKILL.md": soup,
      "agents/soup-taster.md": "---\nname: soup-taster\ndescription: Tastes soup.\n---\nTaste.\n",
      "commands/dinner.md": `${uses("make-stew")}\n`,
    });
    expect(adopt(cwd, "--write").json.left_out).toEqual([]);
    const written = readFileSync(join(cwd, SOUP), "utf8");
    expect(written).toContain('  alternative: "make-stew"\n');
    expect(readFileSync(join(cwd, ".claude/skills/make-soup/SKILL.md"), "utf8")).toBe(written);
    expect(declared(cwd)).toHaveLength(3);
  });

  test("refuses a change that the build has not seen, and flags that make no sense", () => {
    const cwd = builtRepo(KITCHEN);
    for (const args of [["--write"], ["--adopt", "--format", "dot"], ["--adopt", "--depth", "1"]]) {
      expect(skillpress(["graph", ...args], { cwd }).status).toBe(2);
    }
    writeFileSync(join(cwd, "skills/wash-up/SKILL.md"), skill("wash-up"));
    expect(adopt(cwd, "--write").status).toBe(1);
    expect(readFileSync(join(cwd, SOUP), "utf8")).toBe(KITCHEN[SOUP]);
  });
});
