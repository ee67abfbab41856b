import { posix } from "node:path";
import { ancestors, isFixture, isWithin } from "@skillpress/compiler/repo";
import { decodeText } from "@skillpress/model/decode";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { pathsInCode } from "../../contents/commands.ts";
import { skillFile } from "../../example-files.ts";
import type { Repo } from "../../repo.ts";
import type { Rule } from "../../rule.ts";

const FILE = ".gitmodules";
const submodule = (path: string): Record<string, string> => ({
  ...skillFile(),
  [FILE]: `[submodule "kit"]\n\tpath = ${path}\n\turl = ../kit.git\n`,
});

export const rule: Rule = {
  id: "skill/empty-submodule",
  severity: "warning",
  summary: "A submodule that holds skills, or part of one, is checked out.",
  explanation:
    "A plain clone leaves a submodule's folder empty, so a release lacks its files. One that lies outside `skills/`, " +
    "`plugins/` and every skill, and that no skill names, is left alone.",
  examples: {
    failing: [{ files: submodule("skills/deploy/kit") }, { files: submodule("skills/kit") }],
    passing: [
      { files: { ...submodule("skills/deploy/kit"), "skills/deploy/kit/a.txt": "" } },
      { files: submodule("site/theme") },
    ],
  },
  *checkRepo(repo) {
    const { corpus } = repo;
    const bytes = corpus.read(FILE);
    if (!bytes) return;
    const [present, leftOut] = [corpus.paths(), corpus.leftOut().map(({ path }) => path.replace(/\/$/, ""))];
    for (const [index, line] of decodeText(bytes).text.split("\n").entries()) {
      const folder = /^\s*path\s*=\s*"?(.+?)\/?"?\s*$/.exec(line)?.[1];
      if (!folder || [...present, ...leftOut].some((path) => isWithin(folder, path) || isWithin(path, folder)))
        continue;
      if (patternMatcher(repo.settings.exclude).ignores(`${folder}/`) || !isNeeded(folder, repo)) continue;
      yield {
        file: FILE,
        at: { line: index + 1, column: line.indexOf(folder) + 1 },
        message: `The submodule ${folder} is not checked out, so nothing in it ships.`,
        hint: "Run `git submodule update --init --recursive`. In a GitHub workflow, check out with `submodules: recursive`.",
      };
    }
  },
};

function isNeeded(folder: string, repo: Repo): boolean {
  const isInSkill = [...ancestors(folder)].some((above) => repo.corpus.has(posix.join(above, "SKILL.md")));
  if (!isFixture(folder) && (isInSkill || /(?:^|[/-])(?:skills|plugins)(?:\/|$)/.test(folder))) return true;
  return pathsInCode(repo).some(({ written }) => isWithin(folder, written.replace(/^(?:\.\.?\/)+/, "")));
}
