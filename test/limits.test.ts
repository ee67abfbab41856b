import { existsSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "@skillpress/compiler/repo";
import { describe, expect, it } from "vitest";
import { skill, tempRepo } from "./support/repo.ts";
import { skillpressJson } from "./support/run.ts";

const CAPPED = { NODE_OPTIONS: "--max-old-space-size=256" };
const FAR = 50_000;
/** Where `skill` puts further frontmatter, and the body if there is none. */
const [YAML_LINE, BODY_LINE] = [4, 6];

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join("");
const around = (open, close, depth) => `${open.repeat(depth)}a${close.repeat(depth)}\n`;
const aliases = (count) => `metadata:\n  x: &x a\n  y:${"\n  - *x".repeat(count)}`;
const laughs = `a0: &a0 [x, x]${times(9, (level) => `\na${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`)}`;

const deep = (body, line = BODY_LINE) => ({ parts: { body }, rule: "input/too-deep", line, says: /100 deep/ });
const large = (body, line, says) => ({ parts: { body }, rule: "input/too-large", line, says });
const yaml = (frontmatter, line, says) => ({ parts: { frontmatter }, rule: "frontmatter/invalid-yaml", line, says });

const PAST = {
  quotes: deep(around(">", "", LIMITS.nesting + 1)),
  bullets: deep(around("- ", "", FAR)),
  "bullets-like-a-rule": deep(`${"- ".repeat(FAR)}*\n`),
  indents: deep(
    times(300, (level) => `${"  ".repeat(level)}- a\n`),
    BODY_LINE + 200,
  ),
  footnotes: deep(around("[^a]: ", "", FAR)),
  brackets: deep(around("[", "]", LIMITS.nesting + 1)),
  images: deep(around("![", "](x)", FAR)),
  stars: deep(around("*", "*", FAR)),
  emphasis: deep(around("*a **a ", " a** a*", FAR)),
  underscores: deep(around("_a ", " a_", FAR)),
  strikes: deep(around("~~a ", " a~~", FAR)),
  bytes: large("a".repeat(LIMITS.markdownBytes), 1, /10,000,000 bytes/),
  lines: large("a\n\n".repeat(LIMITS.lines), LIMITS.lines + 1, /500,000 lines/),
  headings: large("# a\n".repeat(2 * LIMITS.headings), BODY_LINE + LIMITS.headings, /50,000 headings/),
  "yaml-flow": yaml(`x: ${around("{a: ", "}", FAR)}`, YAML_LINE, /100 deep/),
  "yaml-block": yaml(
    times(150, (level) => `${"  ".repeat(level)}a:\n`),
    YAML_LINE + 101,
    /100 deep/,
  ),
  "yaml-keys": yaml(`x:\n ${around("? ", "", FAR)}`, YAML_LINE + 1, /100 deep/),
  "yaml-aliases": yaml(aliases(FAR / 10), YAML_LINE + 3 + LIMITS.yamlAliases, /100 aliases/),
  "yaml-laughs": yaml(laughs, 2, /100 aliases/),
  "yaml-bytes": yaml(`x: ${"a".repeat(LIMITS.frontmatterBytes)}`, 2, /1 MB/),
  "yaml-lines": yaml(`x:${"\n- a".repeat(FAR)}`, LIMITS.yamlLines + 2, /20,000 lines/),
};

const AT_THE_LIMIT = {
  quotes: { body: around(">", "", LIMITS.nesting) },
  brackets: { body: around("[", "]", LIMITS.nesting) },
  emphasis: { body: around("**", "**", LIMITS.nesting) },
  aliases: { frontmatter: aliases(LIMITS.yamlAliases) },
  rule: { body: `a\n\n${"- ".repeat(300)}\n` },
  log: { body: `${"[0m done\n".repeat(300)}${"[a](#a) *b* snake_case ".repeat(300)}\n` },
  fenced: { body: `\`\`\`\n${around("[", "]", 300)}${"# comment\n".repeat(LIMITS.headings + 1)}\`\`\`\n` },
  pointers: { body: `${"- takes *args\n".repeat(200)}${"- returns char*\n".repeat(200)}` },
};

function repoOf(skills, parser = "native") {
  const files = Object.entries(skills).map(([name, parts]) => [`skills/${name}/SKILL.md`, skill(name, parts)]);
  return tempRepo({ "skillpress.yaml": `name: "@k"\nparser: ${parser}\n`, ...Object.fromEntries(files) });
}

const capped = (cwd, ...args) => skillpressJson(args, { cwd, env: CAPPED });
const errorsOf = ({ json }) => json.diagnostics.filter(({ severity }) => severity === "error");

describe.each(["native", "remark"])("with the %s parser and 256 MB", (parser) => {
  const past = Object.entries(PAST);

  it.each(["build", "check", "audit"])("%s names the file and line that pass each limit", (command) => {
    const root = repoOf(Object.fromEntries(past.map(([name, { parts }]) => [name, parts])), parser);
    const result = capped(root, command, ".");
    expect(result.status).toBe(1);
    for (const [name, { rule, line, says }] of past) {
      const found = errorsOf(result).filter(({ file }) => file === `skills/${name}/SKILL.md`);
      const id = command === "audit" && rule.startsWith("frontmatter/") ? "audit/unreadable-frontmatter" : rule;
      expect
        .soft(found, name)
        .toContainEqual(expect.objectContaining({ rule: id, line, message: expect.stringMatching(says) }));
    }
    expect(existsSync(join(root, "dist"))).toBe(false);
  });

  it("builds what is at a limit, or only looks deep", () => {
    const result = capped(repoOf(AT_THE_LIMIT, parser), "build");
    expect([errorsOf(result), result.status]).toEqual([[], 0]);
  });
});

describe("with 256 MB", () => {
  it("leaves out a huge asset with a warning", () => {
    const root = tempRepo({ "skills/a/SKILL.md": skill("a"), "skills/a/film.mp4": "" });
    truncateSync(join(root, "skills/a/film.mp4"), 3 * LIMITS.assetBytes);
    const { status, json } = capped(root, "build");
    expect(status).toBe(0);
    expect(json.diagnostics).toContainEqual(
      expect.objectContaining({ rule: "input/too-large", severity: "warning", file: "skills/a/film.mp4" }),
    );
    expect(existsSync(join(root, "dist/sources/skills/a/film.mp4"))).toBe(false);
  });

  it.each([0.9, 3])("refuses a configuration of %d times the limit for an asset", (share) => {
    const root = repoOf({ a: {} });
    truncateSync(join(root, "skillpress.yaml"), share * LIMITS.assetBytes);
    const { status, stdout } = capped(root, "build");
    expect(status).not.toBe(0);
    expect(stdout).toMatch(/skillpress\.yaml/);
    expect(stdout).toMatch(/over (1 MB|the limit)/);
    expect(existsSync(join(root, "dist"))).toBe(false);
  });

  it("builds thousands of files", () => {
    const files = Array.from({ length: 4000 }, (_, index) => [
      `skills/a/references/n${index}.${index % 4 === 0 ? "md" : "txt"}`,
      `Note ${index}.\n`,
    ]);
    const { status, json } = capped(
      tempRepo({ "skills/a/SKILL.md": skill("a"), ...Object.fromEntries(files) }),
      "build",
    );
    expect([status, json.summary]).toMatchObject([0, { files_compiled: 1001, files_copied: 3000 }]);
  });

  it("names the atom that is one too many", () => {
    const body = times(9_999, (index) => `## ${index}\nb\n`);
    const names = Array.from({ length: 21 }, (_, index) => `s${10 + index}`);
    const { status, json } = capped(repoOf(Object.fromEntries(names.map((name) => [name, { body }]))), "build");
    expect([status, json.error]).toMatchObject([1, { code: "too-many-atoms", file: "skills/s30/SKILL.md", line: 1 }]);
  });

  it("says how to get past a limit that comes of a small heap", () => {
    const body = times(9_999, (index) => `## ${index}\nb\n`);
    const root = repoOf(Object.fromEntries([..."abcdefg"].map((name) => [name, { body }])));
    const { status, json } = capped(root, "build", "--layout", "packed");
    expect([status, json.error.code]).toEqual([1, "too-many-atoms"]);
    expect(json.error.message).toContain("fit in Node's heap");
    expect(json.error.hint).toContain("--max-old-space-size");
  });
});

describe("below the limits, all of the text reaches the build", () => {
  const sentence = (index) => `The service must keep record ${index} until the nightly job ${index % 97} has ended. `;

  it.each([
    ["5 MB of prose", () => times(72_000, (index) => sentence(index) + (index % 5 === 4 ? "\n\n" : ""))],
    ["5 MB on one line", () => times(72_000, sentence)],
    [
      "5 MB of code",
      () => `\`\`\`js\n${times(140_000, (index) => `const value${index} = compute(${index});\n`)}\`\`\``,
    ],
    ["5,000 table rows", () => `| a | b |\n|---|---|\n${times(5000, (index) => `| ${index} | ${sentence(index)}|\n`)}`],
  ])("%s", (_, text) => {
    const body = `${text().trim()}\n`;
    const root = repoOf({ a: { body } });
    expect(skillpressJson(["build", root, "--no-cache"]).status).toBe(0);
    expect(readFileSync(join(root, "dist/@k/a/chunks/full.md"), "utf8").includes(body)).toBe(true);
  });
});
