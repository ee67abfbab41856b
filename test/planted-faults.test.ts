import { readFileSync } from "node:fs";
import { join } from "node:path";
import { analyse, ownDraft } from "@skillpress/compiler/compile";
import { describe, expect, it } from "vitest";
import { DESCRIPTION, plantFaults } from "../scripts/planted-faults.js";
import { tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const symlinks = process.platform !== "win32";
const TARGETS = ["--target", "spec", "--target", "claude-code"];
const skill = (name) => `skills/${name}/SKILL.md`;
const agent = (name) => `.claude/agents/${name}.md`;

/** File, severity, rule, and words that the message or hint must have. */
const FAULTS = [
  [skill("bom"), "warning", "input/byte-order-mark", "byte order mark"],
  [skill("utf-16"), "warning", "input/utf-16", "UTF-16"],
  [skill("latin-1"), "error", "input/invalid-encoding", "0xE9"],
  [skill("colon"), "warning", "frontmatter/unquoted-value", '": "'],
  [skill("backtick"), "warning", "frontmatter/unquoted-value", '"`"'],
  [skill("hash"), "warning", "frontmatter/comment-in-value", "#12 fast"],
  [skill("two-hints"), "warning", "frontmatter/unquoted-value", "argument-hint"],
  [skill("comment-first"), "warning", "frontmatter/not-first", "after a comment"],
  [agent("broken-yaml"), "error", "frontmatter/invalid-yaml", "every tool"],
  ["skills/lower-case/skill.md", "warning", "skill/file-name-case", "SKILL.md"],
  [skill("link-case"), "warning", "link/wrong-case", "forms.md"],
  [skill("other-folder"), "error", "skill/name-mismatch", "other-name"],
  [skill("dead-link"), "warning", "link/missing-file", 'Did you mean "references/guide.md"?'],
  [skill("dead-path"), "warning", "link/missing-file", "references/gone.md"],
  [skill("dead-anchor"), "warning", "link/missing-anchor", 'Did you mean "rollback"?'],
  [skill("dollar"), "warning", "host/accidental-argument", "$0.01"],
  [skill("bang"), "warning", "host/inline-command", "date"],
  [agent("allowed-tools"), "error", "agent/wrong-tools-key", '"tools"'],
  [agent("hooks-list"), "error", "agent/invalid-hooks", "mapping"],
  [agent("missing-skill"), "warning", "graph/missing-skill", "no-such-skill"],
  [agent("manual-skill"), "warning", "agent/unloadable-skill", "disable-model-invocation"],
  ...(symlinks
    ? [
        ["skills/symlinks/dangling", "warning", "input/symlink-skipped", "nothing"],
        ["skills/symlinks/loop", "warning", "input/symlink-skipped", "loop"],
        ["skills/symlinks/outside", "warning", "input/symlink-skipped", "out of the root"],
      ]
    : []),
];

const planted = plantFaults(tempRepo(), { symlinks });
const result = skillpressJson(["check", ...TARGETS], { cwd: planted });
const files = new Map((await analyse({ root: planted })).graph.files.map((file) => [file.unit.path, file]));

describe("check, on a repo with planted faults", () => {
  it.each(FAULTS)("%s: %s %s", (file, severity, rule, words) => {
    // The planted skills all have one description.
    const own = result.json.diagnostics.filter((diagnostic) => diagnostic.file === file);
    const found = own.filter((diagnostic) => diagnostic.rule !== "skill/competing-description");
    expect(found).toMatchObject([{ severity, rule }]);
    expect(`${found[0].message} ${found[0].hint}`).toContain(words);
  });

  it("fails, and finds nothing else", () => {
    // Without its symlinks, that skill has a dead link.
    const faulty = new Set([...FAULTS.map(([file]) => file), ...(symlinks ? [] : [skill("symlinks")])]);
    expect(result.status).toBe(1);
    expect(result.json.diagnostics.filter(({ file, severity }) => !faulty.has(file) && severity !== "note")).toEqual(
      [],
    );
  });

  it("mends the quoting and the tools key", () => {
    const root = plantFaults(tempRepo(), { symlinks });
    skillpress(["check", "--fix", ...TARGETS], { cwd: root });
    expect(readFileSync(join(root, skill("colon")), "utf8")).toMatch(/^description: (["']).*Use when: deploying\1$/m);
    expect(readFileSync(join(root, agent("allowed-tools")), "utf8")).toContain("\ntools: Read, Grep\n");
  });
});

describe("the compiler, on the same repo", () => {
  const draft = (name) => ownDraft(files.get(skill(name)));
  const field = (name, key) => draft(name).declared.fields.find((found) => found.name === key)?.value;

  it.each(["bom", "crlf", "utf-16", "folded", "comment-first"])("reads %s as it reads the clean file", (name) => {
    expect(draft(name).declared.description).toBe(DESCRIPTION);
  });

  it("keeps values as they were typed", () => {
    expect(draft("colon").declared.description).toMatch(/Use when: deploying$/);
    expect(draft("backtick").declared.description).toBe(`\`ship\` helper. ${DESCRIPTION}`);
    expect(draft("hash").declared.description).toMatch(/Fix PR #12 fast$/);
    expect(field("two-hints", "argument-hint")).toBe("[file] [mode]");
    expect(field("one-hint", "argument-hint")).toBe("[file]");
    expect([draft("2048").name, draft("2048").declared.version]).toEqual(["2048", "1.10"]);
  });

  it("compiles skill.md, and gives an inner skill its own files", () => {
    expect(ownDraft(files.get("skills/lower-case/skill.md")).role).toBe("skill");
    expect(files.get("skills/outer/inner/notes.md").place.skill).toBe(skill("outer/inner"));
  });

  it.runIf(symlinks)("follows a symlink inside the root", () => {
    expect(files.get("skills/symlinks/steps.md").place.skill).toBe(skill("symlinks"));
  });
});
