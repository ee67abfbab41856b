import { ancestors, baseName } from "@skillpress/compiler/repo";
import { FILE_START } from "@skillpress/model/diagnostic";
import { foldCase, WINDOWS_DEVICE } from "@skillpress/model/ids";
import { filesInSkills } from "../../contents/skill-files.ts";
import { skillFile } from "../../example-files.ts";
import type { Example, Rule } from "../../rule.ts";

const holding = (...names: string[]): Example => ({
  files: { ...skillFile(), ...Object.fromEntries(names.map((name) => [`skills/deploy/${name}`, "Text.\n"])) },
});

export const rule: Rule = {
  id: "skill/unportable-file-name",
  severity: "warning",
  summary: "Windows and macOS can hold every file of a skill.",
  explanation:
    'Windows refuses the names of its devices, such as `nul.md`, the characters `<>:"\\|?*`, and a dot or space at the ' +
    "end. On both systems, two names that differ only in case are one file. The skill then cannot be cloned or unpacked.",
  examples: {
    failing: [holding("nul.md"), holding("a:b.txt"), holding("aux/a.txt"), holding("a.txt", "A.txt")],
    passing: [holding("null.md", "console.txt", "a b.txt")],
  },
  *checkRepo(repo) {
    const seen = new Set<string>();
    const byFoldedPath = new Map<string, string>();
    for (const file of filesInSkills(repo)) {
      const twin = byFoldedPath.get(foldCase(file));
      byFoldedPath.set(foldCase(file), file);
      const at = { file, at: FILE_START, hint: "Rename it, and correct what refers to it." };
      if (twin) yield { ...at, message: `On Windows and macOS this is the same file as ${twin}.` };
      for (const path of [file, ...ancestors(file)]) {
        if (seen.has(path)) break;
        seen.add(path);
        const fault = faultOf(baseName(path));
        if (fault) yield { ...at, message: `Windows cannot hold the name "${baseName(path)}": ${fault}.` };
      }
    }
  },
};

function faultOf(name: string): string | undefined {
  if (WINDOWS_DEVICE.test(name)) return "it is that of a device";
  const character = /[<>:"\\|?*\p{Cc}]/u.exec(name)?.[0];
  if (character) return `it has ${JSON.stringify(character)} in it`;
  return /[. ]$/.test(name) ? "it ends in a dot or a space" : undefined;
}
