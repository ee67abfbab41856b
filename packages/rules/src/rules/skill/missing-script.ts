import { PLACEHOLDER } from "@skillpress/compiler/links";
import { childPath, folderOf } from "@skillpress/compiler/repo";
import { uniqueBy } from "@skillpress/model/collections";
import { type PathInCode, pathsInCode } from "../../contents/commands.ts";
import { SCRIPT } from "../../contents/skill-files.ts";
import { skillFile } from "../../example-files.ts";
import type { Repo } from "../../repo.ts";
import type { Rule } from "../../rule.ts";

const block = (code: string): Record<string, string> => skillFile("", `\`\`\`sh\n${code}\n\`\`\``);

export const rule: Rule = {
  id: "skill/missing-script",
  severity: "warning",
  summary: "A script that a skill runs exists.",
  explanation:
    "Commands in backticks and in shell blocks are read. A script counts as the skill's own if its path starts with a " +
    "variable for the skill's or plugin's folder, or with `scripts/`. One that the skill has the agent write, or looks " +
    "for first, is left alone. So is a `scripts/` path in a reference, when the skill has no such folder.",
  examples: {
    failing: [
      { files: block("python3 scripts/ship.py --all") },
      { files: skillFile("", "Run `scripts/ship.py` first.") },
      { files: block(`node "\${CLAUDE_SKILL_DIR}/bin/ship.js"`) },
    ],
    passing: [
      { files: { ...block("python3 scripts/ship.py"), "skills/deploy/scripts/ship.py": "" } },
      { files: block("python3 manage.py migrate && node src/server.js") },
      { files: skillFile("", "Create `scripts/ship.py`. Then:\n\n```sh\npython3 scripts/ship.py\n```") },
      { files: skillFile("", "If the project has one, run `scripts/ship.py`.") },
    ],
  },
  *checkRepo(repo) {
    const missing = pathsInCode(repo).filter(({ found, written }) => found === undefined && SCRIPT.test(written));
    const keyOf = ({ file, written }: PathInCode): string => `${file.place.skill} ${written.replace(/^\.\//, "")}`;
    const excused = new Set(missing.filter(({ isDoubtful }) => isDoubtful).map(keyOf));
    const dead = repo.graph.diagnostics.filter((found) => found.rule === "link/missing-file");
    const reported = new Set(dead.map(({ file, line, column }) => `${file}:${line}:${column}`));
    const own = missing.filter((path) => path.run && !excused.has(keyOf(path)) && isSkillsOwn(path, repo));
    for (const { file, at, written } of uniqueBy(own, keyOf)) {
      if (reported.has(`${file.path}:${at.line}:${at.column}`)) continue;
      yield {
        file: file.path,
        at,
        message: `The skill runs "${written}", but there is no such file.`,
        hint: "Add the script or correct the path. If it is in the user's project, say so on that line.",
      };
    }
  },
};

function isSkillsOwn({ file, at, word, written }: PathInCode, { corpus }: Repo): boolean {
  if (PLACEHOLDER.test(written)) return false;
  if (/^[${]/.test(word)) return true;
  if (!/^(?:\.\/)?scripts\//.test(written)) return false;
  if (/\b(?:project|repo(?:sitory)?|user)\b/i.test(file.lines.at(at.line).replace(/`[^`]*`|\S*[-/=]\S*/g, "")))
    return false;
  return file.role === "skill" || corpus.exists(childPath(folderOf(file.place.skill ?? ""), "scripts"));
}
