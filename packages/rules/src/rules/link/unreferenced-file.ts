import { folderOf, pathBelow } from "@skillpress/compiler/repo";
import { FILE_START } from "@skillpress/model/diagnostic";
import { skillFile } from "../../example-files.ts";
import { unreferencedFiles } from "../../links/unreferenced-files.ts";
import type { Example, Rule } from "../../rule.ts";

function skillWith(body: string, others: Record<string, string>): Example {
  const inSkill = Object.entries(others).map(([path, text]) => [`skills/deploy/${path}`, text]);
  return { files: { ...skillFile("", body), ...Object.fromEntries(inSkill) } };
}

const ROLLBACK = { "references/rollback.md": "Revert the tag.\n" };

export const rule: Rule = {
  id: "link/unreferenced-file",
  severity: "warning",
  summary: "Something points to each file in a skill.",
  explanation:
    "A host loads only SKILL.md, so an agent is unlikely to find a file that nothing leads to. Any mention counts: " +
    'a link, a name in a code block, words such as "the rollback guide", a folder, a glob, an import in a script that is itself pointed to, or a path ' +
    "elsewhere in the repo. Licences, READMEs, tests, dot files, package manifests and host metadata are left alone. " +
    "It is a note for what looks like a test or a log, and in a skill that runs scripts, which may load any file.",
  examples: {
    failing: [
      skillWith("Ship it.", ROLLBACK),
      skillWith("Plan for a rollback.", ROLLBACK),
      skillWith("Keep references short. Read `references/a.md`.", { "references/a.md": "A.\n", ...ROLLBACK }),
      skillWith("Ship it.", { "a.md": "See [b](b.md).\n", "b.md": "See [a](a.md).\n" }),
    ],
    passing: [
      skillWith("If it fails, [roll back](references/rollback.md).", ROLLBACK),
      skillWith("Look in `references/`.", ROLLBACK),
      skillWith("Read references/*.md.", ROLLBACK),
      skillWith("Read `references/<topic>.md`.", ROLLBACK),
      skillWith("If it fails, follow the rollback guide.", ROLLBACK),
      skillWith("Fill in the release notes template.", { "assets/release-notes-template.md": "Notes.\n" }),
      skillWith("Read **ROLLBACK.md**.", ROLLBACK),
      skillWith("参见references/回滚 指南.md文件。", { "references/回滚 指南.md": "回滚。\n" }),
      skillWith("```sh\npython scripts/ship.py\n```", {
        "scripts/ship.py": "from lib.tags import latest\n",
        "scripts/lib/tags.py": "",
      }),
      skillWith("Ship it.", {
        "LICENSE.txt": "MIT\n",
        "README.md": "Hello.\n",
        "agents/openai.yaml": "icon: assets/a.svg\n",
        "assets/a.svg": "",
      }),
      {
        files: {
          ...skillWith("Ship it.", { "start.sh": "" }).files,
          "hooks/hooks.json": '{"command": "./skills/deploy/start.sh"}',
        },
      },
    ],
  },
  *checkRepo(repo) {
    for (const { path, skill, mayBeMeant } of unreferencedFiles(repo)) {
      yield {
        file: path,
        at: FILE_START,
        severity: mayBeMeant ? "note" : undefined,
        message: `Nothing leads from ${skill} to "${pathBelow(folderOf(skill), path)}", so an agent is unlikely to find it.`,
        hint: "Mention it in SKILL.md, saying when to use it, or remove it.",
      };
    }
  },
};
