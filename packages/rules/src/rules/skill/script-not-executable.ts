import { uniqueBy } from "@skillpress/model/collections";
import { FILE_START } from "@skillpress/model/diagnostic";
import { shellWord } from "@skillpress/model/text";
import { pathsInCode } from "../../contents/commands.ts";
import { skillFile } from "../../example-files.ts";
import type { Example, Rule } from "../../rule.ts";

const example = (body: string): Example => ({
  files: skillFile("", body),
  onDisk: { "skills/deploy/scripts/ship.sh": { zeroBytes: 1 } },
});

export const rule: Rule = {
  id: "skill/script-not-executable",
  severity: "warning",
  summary: "A script that a skill runs directly is executable.",
  explanation:
    'Otherwise the command fails with "Permission denied". An empty file is left alone, and so is one that the skill ' +
    "runs `chmod` on. The rule does not run on Windows, which has no such mode.",
  examples: {
    failing: [example("```sh\nscripts/ship.sh --all\n```"), example("Run `./scripts/ship.sh`.")],
    passing: [example("```sh\nsh scripts/ship.sh --all\n```"), example("`scripts/ship.sh` does the work.")],
  },
  *checkRepo(repo) {
    const direct = repo.hasModes
      ? pathsInCode(repo).filter(({ run, isDoubtful }) => run === "directly" && !isDoubtful)
      : [];
    for (const { file, at, found = "" } of uniqueBy(direct, (path) => path.found)) {
      const script = repo.corpus.has(found) ? repo.corpus.load(found) : undefined;
      if (!script || script.executable || script.content.length === 0 || /\bchmod\b/.test(file.lines.text)) continue;
      const hasShebang = Buffer.from(script.content.slice(0, 2)).toString() === "#!";
      if (!hasShebang && !/\.(?:(?:ba|z)?sh|py|rb|pl)$/.test(found)) continue;
      yield {
        file: found,
        at: FILE_START,
        message: `The script is not executable, but ${file.path}:${at.line} runs it directly.`,
        hint: `Run \`chmod +x ${shellWord(found)}\` and commit that, or put its interpreter first.`,
      };
    }
  },
};
