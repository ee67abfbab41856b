import { FILE_START } from "@skillpress/model/diagnostic";
import { filesInSkills } from "../../contents/skill-files.ts";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:[\da-f]+\r?\nsize \d+\s*$/;
const MAX_POINTER_BYTES = 1024;
const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 20480\n`;

export const rule: Rule = {
  id: "skill/lfs-pointer",
  severity: "warning",
  summary: "A skill's files are the files themselves, not Git LFS pointers.",
  explanation: "A checkout without Git LFS has three lines of text in place of each large file, and those would ship.",
  examples: {
    failing: [{ files: { ...skillFile(), "skills/deploy/assets/logo.png": pointer } }],
    passing: [{ files: { ...skillFile(), "skills/deploy/assets/lfs.txt": `A pointer looks like this:\n${pointer}` } }],
  },
  *checkRepo(repo) {
    const cited = [...repo.graph.cited.values()].flatMap((paths) => [...paths]);
    for (const file of new Set([...filesInSkills(repo), ...cited])) {
      const bytes = repo.corpus.has(file) ? repo.corpus.read(file) : undefined;
      if (!bytes || bytes.length > MAX_POINTER_BYTES || !POINTER.test(Buffer.from(bytes).toString())) continue;
      yield {
        file,
        at: FILE_START,
        message: "The file is a Git LFS pointer, which would ship in place of its contents.",
        hint: "Run `git lfs pull`. In a GitHub workflow, check out with `lfs: true`.",
      };
    }
  },
};
