import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { corpusPath, describeCorpora } from "./support/corpora.ts";
import { readTree, tempRepo, writeFiles } from "./support/repo.ts";
import { type Json, skillpress, skillpressJson } from "./support/run.ts";

const MOST_CONFIG_LINES = 60;

function generate(files: Record<string, string>): string {
  expect(files["skillpress.yaml"]?.split("\n").length).toBeLessThanOrEqual(MOST_CONFIG_LINES);
  const root = tempRepo(files);
  for (const flags of [[], ["--check"]]) {
    const { status, stdout, stderr } = skillpress(["generate", root, ...flags]);
    expect(status, stdout + stderr).toBe(0);
  }
  return root;
}

describeCorpora("impeccable's variants", () => {
  const VARIANTS = { "claude-code": ".claude/skills/impeccable", codex: ".agents/skills/impeccable" };
  const committed = (folder: string): Record<string, string> => readTree(join(corpusPath("impeccable"), folder));
  const split = (text = ""): string[] => /^---\n(.*?\n)---\n(.*)$/s.exec(text)?.slice(1) ?? ["", text];

  /** Its own markup, in Liquid. `{{name}}` already is. */
  const respell = (text: string): string =>
    text
      .replace(/\{\{(?!\w+\}\}).*?\}\}/g, "{% raw %}$&{% endraw %}")
      .replace(/<(codex|gemini|claude)>$/gm, (_, host) => `{% host ${host === "claude" ? "claude-code" : host} %}`)
      .replace(/<\/(?:codex|gemini|claude)>$/gm, "{% endhost %}")
      .replace(/[ \t]*(<!-- rule:.*?-->)/g, "{% comment %}$1{% endcomment %}")
      .replace(/(?<=^|[\s`])\/(?=impeccable\b(?![/.-]))/gm, "{{command_prefix}}")
      .replaceAll("{{available_commands}}", '{% render "commands" %}');

  /** The values are in its build script, which the corpus lacks. So they are read off the variants. */
  function configuration(): string {
    const [claude, codex] = Object.values(VARIANTS).map(committed);
    const found = (text: string | undefined, pattern: RegExp): string => pattern.exec(text ?? "")?.[1] ?? "";
    const ask = (variant = claude): string =>
      JSON.stringify(found(variant?.["reference/init.md"], /^(STOP and .*?\.)(?: |$)/m));
    return `name: impeccable
version: ${found(claude?.["SKILL.md"], /^version: (.*)/m)}
templates:
  files: [skill/, agents/]
  partials: partials
  suffix: .src
  variables:
    command_hint: ${JSON.stringify(found(claude?.["SKILL.md"], /^argument-hint: "\[(.*?)\]/m))}
    commands: [${found(claude?.["reference/audit.md"], /prefer: ((?:\/impeccable \w+(?:, )?)+)/).replaceAll("/impeccable ", "")}]
  hosts:
    claude-code:
      command_prefix: /
      config_file: CLAUDE.md
      scripts_path: ${VARIANTS["claude-code"]}/scripts
      ask_instruction: ${ask(claude)}
    codex:
      command_prefix: $
      config_file: AGENTS.md
      scripts_path: ${VARIANTS.codex}/scripts
      ask_instruction: ${ask(codex)}
outputs:
  ${VARIANTS["claude-code"]}/: {template: skill/, host: claude-code}
  ${VARIANTS.codex}/: {template: skill/, host: codex}
`;
  }

  it("are made from skill/", () => {
    const sources = committed("skill");
    const files: Record<string, string> = {
      "skillpress.yaml": configuration(),
      "partials/commands.md":
        "{% for name in commands %}{{ command_prefix }}impeccable {{ name }}{% unless forloop.last %}, {% endunless %}{% endfor %}",
      // The words that its script puts above each agent's instructions.
      "partials/inline-role.md": `${committed(VARIANTS.codex)["reference/degraded/documenter.md"]?.split("\n\n", 1)[0]}

{{ "agents/impeccable-" | append: file.slug | append: ".md" | files | bodies }}
`,
    };
    for (const [path, text] of Object.entries(sources)) {
      const [, agent] = /^agents\/impeccable-(.*)/.exec(path) ?? [];
      files[agent ? path : `skill/${path}`] = respell(text);
      if (agent) files[`skill/reference/degraded/${agent}`] = '{% render "inline-role" -%}';
    }
    files["skill/SKILL.src.md"] = String(files["skill/SKILL.src.md"]).replace(
      /^argument-hint:.*?(?=^---)/ms,
      "version: {{ pack.version }}\n{% host claude-code %}\n$&{% endhost %}\n",
    );
    const root = generate(files);

    const differences = Object.entries(VARIANTS).flatMap(([host, folder]) => {
      const [ours, theirs] = [readTree(join(root, folder)), committed(folder)];
      expect(Object.keys(ours).filter((path) => !(path in theirs))).toEqual([]);
      return Object.entries(theirs).flatMap(([path, text]) => {
        if (ours[path] === text) return [];
        if (ours[path] === undefined) return `${host} ${path}: missing`;
        const [[ourHead = "", ourBody = ""], [head = "", body = ""]] = [split(ours[path]), split(text)];
        expect(parse(ourHead)).toEqual(parse(head));
        const tidy = (markdown: string): string => markdown.replace(/\n{3,}/g, "\n\n").trimEnd();
        expect(tidy(ourBody), `${host} ${path}`).toBe(tidy(body));
        const kinds = [
          ourHead !== head && "spelling of the frontmatter",
          ourBody.endsWith("\n") !== body.endsWith("\n") && "last line end",
          ourBody.trimEnd() !== body.trimEnd() && "blank lines",
        ];
        return `${host} ${path}: ${kinds.filter(Boolean).join(", ")}`;
      });
    });
    expect(differences.sort()).toEqual([
      // Its script prints the frontmatter afresh, with other quotes and in another order, and trims the body.
      "claude-code SKILL.md: spelling of the frontmatter, last line end",
      // Its script also merges two blank lines that the author typed.
      "claude-code reference/critique.md: blank lines",
      "codex SKILL.md: spelling of the frontmatter, last line end",
      // Its words are in the script, and nowhere in skill/.
      "codex agents/openai.yaml: missing",
      "codex reference/critique.md: blank lines",
    ]);
  });
});

describeCorpora("supabase-skills", () => {
  const FOLDER = "skills/supabase-postgres-best-practices/references";
  const CONFIG = `outputs:
  ${FOLDER}/_contents.md: contents.liquid
schemas:
  "${FOLDER}/[!_]*.md":
    required: [title, impact, tags]
    properties:
      title: {type: string}
      impact: {enum: [CRITICAL, HIGH, MEDIUM-HIGH, MEDIUM, LOW-MEDIUM, LOW]}
`;
  const TEMPLATE = `# Contents
{% assign levels = "CRITICAL HIGH MEDIUM-HIGH MEDIUM LOW-MEDIUM LOW" | split: " " %}
{% assign rules = "./*.md" | files: "!_*" | sort: "impact", levels %}
{% assign sections = rules | group_by_exp: "rule", "rule.slug | split: '-' | first" %}
{% for section in sections %}

## {{ section.name }}

{{ section.items | table: "title", "impact", "Gain=impactDescription" }}
{% endfor %}
`;

  it("gives a contents file from its references", () => {
    const sources = readTree(corpusPath("supabase-skills"));
    const root = generate({ ...sources, "skillpress.yaml": CONFIG, "contents.liquid": TEMPLATE });
    const contents = readTree(root)[`${FOLDER}/_contents.md`] ?? "";
    const rules = Object.keys(sources).flatMap((path) => /\/references\/([^_].*)/.exec(path)?.[1] ?? []);
    expect(rules.length).toBeGreaterThan(20);
    expect(contents.match(/^\| \[/gm)).toHaveLength(rules.length);
    for (const rule of rules) {
      const [title, impact] = ["title", "impact"].map(
        (key) => new RegExp(`^${key}: (.*)`, "m").exec(sources[`${FOLDER}/${rule}`] ?? "")?.[1],
      );
      const section = contents.split("\n## ").find((text) => text.startsWith(`${rule.split("-")[0]}\n`));
      expect(section).toContain(`| [${title}](${rule}) | ${impact} |`);
    }
  });

  it("has their frontmatter checked", () => {
    const sources = readTree(corpusPath("supabase-skills"));
    const root = generate({ ...sources, "skillpress.yaml": CONFIG, "contents.liquid": TEMPLATE });
    const mismatches = (): string[] =>
      skillpressJson(["check", root]).json.diagnostics.flatMap(({ rule, file, line }: Json) =>
        rule === "frontmatter/schema-mismatch" ? `${file}:${line}` : [],
      );
    expect(mismatches()).toEqual([]);
    writeFiles(root, { [`${FOLDER}/query-new.md`]: "---\ntitle: New\nimpact: HUGE\ntags: new\n---\n\n## New\n" });
    expect(mismatches()).toEqual([`${FOLDER}/query-new.md:3`]);
    expect(skillpress(["generate", root, "--check"]).status).toBe(1);
  });
});
