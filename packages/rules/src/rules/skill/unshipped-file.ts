import { PathFinder, splitTarget } from "@skillpress/compiler/links";
import { ancestors, folderOf, IGNORED, isWithin, NOT_SHIPPED } from "@skillpress/compiler/repo";
import { uniqueBy } from "@skillpress/model/collections";
import { pathsInCode } from "../../contents/commands.ts";
import { instructsSkill } from "../../contents/skill-files.ts";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const script = { "skills/deploy/scripts/ship.cjs": "" };
const runs = { ...skillFile("", "Run `scripts/ship.cjs` with Node."), ...script };
const OWN_FOLDER = /^(?:\.\/)?(?:scripts|references?|assets)\//;

export const rule: Rule = {
  id: "skill/unshipped-file",
  severity: "warning",
  summary: "A file that a skill reads or runs ships with it.",
  explanation:
    "A file that git ignores, or that `exclude` or `ship` leaves out, is there for its author and for nobody else. " +
    "Files that the skill writes, and paths that may be in the user's project, are left alone.",
  examples: {
    failing: [
      { files: { ...runs, ".gitignore": "*.cjs\n" } },
      { files: { ...skillFile("", "```sh\nnode scripts/ship.cjs\n```"), ...script, ".gitignore": "scripts/\n" } },
      { files: { ...runs, "skillpress.yaml": "ship: [SKILL.md]\n" } },
    ],
    passing: [
      { files: runs },
      { files: { ...skillFile("", "Run `node dist/app.js`."), "dist/app.js": "", ".gitignore": "dist/\n" } },
      {
        files: {
          ...skillFile("", "Save it to `assets/log.txt`."),
          "skills/deploy/assets/log.txt": "",
          ".gitignore": "*.txt\n",
        },
      },
    ],
  },
  *checkRepo(repo) {
    const { corpus } = repo;
    const reasons = new Map(corpus.leftOut().map(({ path, reason }) => [path.replace(/\/$/, ""), reason]));
    const finder = new PathFinder(corpus);
    const linked = [...repo.files.values()].filter(instructsSkill).flatMap((file) =>
      file.citations.flatMap(({ type, target, doubtful, line, column }) => {
        const found = type === "link" && !doubtful ? finder.find(file.path, splitTarget(target).path)?.path : undefined;
        return found ? { file, at: { line, column }, found } : [];
      }),
    );
    const inCode = pathsInCode(repo).filter(({ file, word, written, found = "", run, isDoubtful }) => {
      if (isDoubtful || !(run || /\.\w+$/.test(written))) return false;
      const folder = folderOf(file.place.skill ?? "");
      const isInSkill = isWithin(folder, found) && (OWN_FOLDER.test(written) || (run && folder !== ""));
      return isInSkill || (run && /^[${]|^\.\.\//.test(word));
    });
    for (const { file, at, found } of uniqueBy(
      [...linked, ...inCode],
      (one) => `${one.file.place.skill} ${one.found}`,
    )) {
      if (!found) continue;
      const reason = corpus.place(found).isWithheld
        ? NOT_SHIPPED
        : [found, ...ancestors(found)].map((path) => reasons.get(path)).find(Boolean);
      const isIgnored = reason === IGNORED.byPattern || reason === IGNORED.byGit;
      if (!isIgnored && !reason?.endsWith("the configuration")) continue;
      yield {
        file: file.path,
        at,
        message: `${found} is ${reason}, so the skill ships without it.`,
        hint: isIgnored
          ? "Commit it with `git add --force`, or narrow the pattern that ignores it."
          : "Change `ship` or `exclude` in skillpress.yaml, or remove the mention.",
      };
    }
  },
};
