import { lazy } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic, FILE_START } from "@skillpress/model/diagnostic";
import { CONFIG_FILES } from "./settings.ts";

const NEARLY_CONFIG = /^\.?skillpress(?:\.config)?\.ya?ml(?:\.txt)?$/i;
/** Notepad and TextEdit add an extension of their own, which the system then hides. */
const NEARLY_SKILL = /(?<=^|\/)skill\.md\.(?:txt|rtf|md)$/i;

/** Warns of files that were meant to be read, and that are passed over for their name alone. */
export function findMisnamedFiles(paths: readonly string[]): Diagnostic[] {
  const hasConfig = CONFIG_FILES.some((file) => paths.includes(file));
  const lowerCasePaths = lazy(() => new Set(paths.map((path) => path.toLowerCase())));
  return paths.flatMap((file) => {
    if (!hasConfig && NEARLY_CONFIG.test(file)) return misnamed(file, "the configuration", CONFIG_FILES[0]);
    const isLostSkill =
      NEARLY_SKILL.test(file) && !lowerCasePaths().has(file.replace(NEARLY_SKILL, "skill.md").toLowerCase());
    return isLostSkill ? misnamed(file, "a skill", "SKILL.md") : [];
  });
}

function misnamed(file: string, role: string, name: string): Diagnostic {
  return diagnostic(
    "warning",
    { ...FILE_START, file },
    {
      rule: "input/misnamed-file",
      message: `Under this name, the file is not read as ${role}.`,
      hint: `Save it as plain text, named ${name}.`,
    },
  );
}
