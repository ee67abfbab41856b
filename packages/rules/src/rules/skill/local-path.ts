import { isGivenAsExample } from "@skillpress/compiler/markdown";
import { baseName } from "@skillpress/compiler/repo";
import { instructsSkill } from "../../contents/skill-files.ts";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";
import { matchBody } from "../../skills/match-body.ts";

const IN_HOME =
  /(?:(?<![\w./:~}>-])(?:\/mnt\/[a-z])?\/(?:Users|home)|file:\/\/\/(?:Users|home)|\b[A-Z]:[\\/]+Users)[\\/]+([\p{L}\p{N}_][\p{L}\p{N}_.-]*)[\\/][^\s`"'<>)\]]+/gu;
/** Stand-ins for a person, and the accounts of containers and runners. */
const NOBODY =
  /^(?:(?:your|my|some|app|test|dev)?[-_]?(?:user)?[-_]?(?:name)?\d*|you|me|x+|foo|example|developer|shared|public|default|admin(?:istrator)?|runner|node|ubuntu|ec2-user|vscode|linuxbrew|claude|agent|sandbox|jovyan|nonroot|site)$/i;
const WARNS_AGAINST = /\b(?:never|not|don't|avoid|bad|wrong|instead of)\b|❌/i;
const SHELL = /^(?:!|(?:ba|z)?sh|shell|powershell)$/;

export const rule: Rule = {
  id: "skill/local-path",
  severity: "warning",
  summary: "A skill names no file by a path in its author's home folder.",
  explanation:
    "Such a path works on one machine. Examples are left alone, as are stand-ins such as `/Users/you/`, the accounts of " +
    "containers, and code blocks that are not shell commands, unless the path ends in a file of the repo.",
  examples: {
    failing: [
      { files: skillFile("", "Run `python3 /Users/maria/skills/deploy/ship.py`.") },
      { files: skillFile("", "Read `C:\\Users\\maria\\notes.md` first.") },
    ],
    passing: [
      { files: skillFile("", "Open `/Users/you/project`, `/home/runner/work` or https://example.com/home/maria/a.") },
      { files: skillFile("", "Never write a path such as `/Users/maria/app.ts`.") },
    ],
  },
  *checkFile(file, { corpus }) {
    if (!instructsSkill(file) || !/Users|\/home\//.test(file.lines.text)) return;
    for (const { at, text, line, code } of matchBody(file, IN_HOME)) {
      const path = text.replace(/[.,;:]+$/, "");
      const [, user = "", ...rest] = path.slice(path.search(/Users|home/)).split(/[\\/]+/);
      const isExample =
        WARNS_AGAINST.test(line.slice(0, at.column)) ||
        isGivenAsExample({ ...at, column: Math.max(1, at.column - 1) }, file.lines);
      if (NOBODY.test(user) || isExample) continue;
      const tail = rest.slice(-2).join("/");
      const own = corpus.paths().find((other) => baseName(other) === rest.at(-1) && `/${other}`.endsWith(`/${tail}`));
      if (!own && code && !SHELL.test(code.language)) continue;
      yield {
        at,
        message: `"${path}" is in one person's home folder, so it works on no other machine.`,
        hint: own
          ? `Name ${own} by its path from the skill's folder.`
          : "Put the file in the skill and use a relative path, or start the path with `~`.",
      };
    }
  },
};
