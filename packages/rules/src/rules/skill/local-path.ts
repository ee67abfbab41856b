import { isGivenAsExample } from "@skillpress/compiler/markdown";
import { folderOf, isFixture } from "@skillpress/compiler/repo";
import { decodeText } from "@skillpress/model/decode";
import { filesInSkills, instructsSkill, SCRIPT } from "../../contents/skill-files.ts";
import { skillFile } from "../../example-files.ts";
import type { Repo } from "../../repo.ts";
import type { Report, Rule } from "../../rule.ts";
import { matchBody } from "../../skills/match-body.ts";

const IN_HOME =
  /(?:(?<![\w./:~}>-])(?:\/mnt\/[a-z])?\/(?:Users|home)|file:\/\/\/(?:Users|home)|\b[A-Z]:[\\/]+Users)[\\/]+([\p{L}\p{N}_][\p{L}\p{N}_.-]*)[\\/][^\s`"'<>)\]]+/gu;
/** Stand-ins for a person, and the accounts of containers and runners. */
const NOBODY =
  /^(?:(?:your|my|some|app|test|dev)?[-_]?(?:user)?[-_]?(?:name)?\d*|you|me|x+|foo|example|developer|shared|public|default|admin(?:istrator)?|runner|node|ubuntu|ec2-user|vscode|linuxbrew|claude|agent|sandbox|jovyan|nonroot|site)$/i;
const WARNS_AGAINST = /\b(?:never|not|don't|avoid|bad|wrong|instead of)\b|❌/i;
const COMMENT = /^\s*(?:#(?!!)|\/\/|\/?\*)/;
const SHELL = /^(?:!|(?:ba|z)?sh|shell|powershell)$/;

export const rule: Rule = {
  id: "skill/local-path",
  severity: "warning",
  summary: "A skill names no file by a path in its author's home folder.",
  explanation:
    "Such a path works on one machine. Scripts are read too. Examples are left alone, as are stand-ins such as `/Users/you/`, the accounts of " +
    "containers, and code blocks that are not shell commands, unless the path ends in a file of the repo.",
  examples: {
    failing: [
      { files: skillFile("", "Run `python3 /Users/maria/skills/deploy/ship.py`.") },
      { files: skillFile("", "Read `C:\\Users\\maria\\notes.md` first.") },
      { files: { ...skillFile(), "skills/deploy/ship.py": 'KEYS = "/home/maria/keys.json"\n' } },
    ],
    passing: [
      { files: skillFile("", "Open `/Users/you/project`, `/home/runner/work` or https://example.com/home/maria/a.") },
      { files: skillFile("", "Never write a path such as `/Users/maria/app.ts`.") },
    ],
  },
  *checkFile(file, { corpus }) {
    if (!instructsSkill(file) || !/Users|\/home\//.test(file.lines.text)) return;
    for (const { at, text, line, code } of matchBody(file, IN_HOME)) {
      const beforeBacktick = { ...at, column: Math.max(1, at.column - 1) };
      const isExample = WARNS_AGAINST.test(line.slice(0, at.column)) || isGivenAsExample(beforeBacktick, file.lines);
      if (isExample) continue;
      const report = reportOn(text, at, corpus, !code || SHELL.test(code.language));
      if (report) yield report;
    }
  },
  *checkRepo(repo) {
    for (const file of filesInSkills(repo).filter((path) => SCRIPT.test(path) && !isFixture(folderOf(path)))) {
      const { text } = decodeText(repo.corpus.read(file) ?? new Uint8Array());
      for (const [index, line] of /Users|\/home\//.test(text) ? text.split("\n").entries() : []) {
        if (COMMENT.test(line)) continue;
        for (const { 0: path, index: start } of line.matchAll(IN_HOME)) {
          // Elsewhere it may be in a usage text.
          const isUsed = /(?:[=(]\s*r?|^#!|\b(?:cd|source)\s+)["']?$/.test(line.slice(Math.max(0, start - 20), start));
          const report = reportOn(path, { line: index + 1, column: start + 1 }, repo.corpus, isUsed);
          if (report) yield { ...report, file };
        }
      }
    }
  },
};

/** A path that is not plainly in use counts only if it ends in a file of the repo. */
function reportOn(text: string, at: Report["at"], corpus: Repo["corpus"], isUsed: boolean): Report | undefined {
  const path = text.replace(/[.,;:]+$/, "");
  const [, user = "", ...rest] = path.slice(path.search(/Users|home/)).split(/[\\/]+/);
  if (NOBODY.test(user)) return undefined;
  const tail = `/${rest.slice(-2).join("/")}`;
  const own = corpus.paths().find((other) => other.includes("/") && `/${other}`.endsWith(tail));
  if (!own && !isUsed) return undefined;
  return {
    at,
    message: `"${path}" is in one person's home folder, so it works on no other machine.`,
    hint: own
      ? `Name ${own} by its path from the skill's folder.`
      : "Put the file in the skill and use a relative path, or start from the user's own home folder.",
  };
}
