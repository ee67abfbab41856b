import type { Analysis } from "@skillpress/compiler/compile";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { inspect } from "../engine/inspect.ts";
import { judge } from "../engine/verdict.ts";
import type { CheckOptions } from "../options.ts";
import { RULES } from "../registry.ts";
import type { Reading } from "../repo.ts";
import { instructsSkill } from "./skill-files.ts";

/** These need only a skill's own files, and so can be run on a build. */
const OF_FILES = ["skill/lfs-pointer", "skill/local-path", "skill/unfilled-placeholder", "skill/unportable-file-name"];
const OF_REPO = [
  "link/missing-file",
  "skill/empty-submodule",
  "skill/misplaced-file",
  "skill/missing-script",
  "skill/script-not-executable",
  "skill/unshipped-file",
];

/** The findings of `check` that mean a skill would ship broken, as the repo's settings, comments and baseline leave them. */
export async function brokenSkills(
  { analysis, readings }: { analysis: Analysis; readings: ReadonlyMap<string, Reading> },
  options: Pick<CheckOptions, "root" | "files">,
): Promise<Diagnostic[]> {
  const ids = new Set(options.files ? OF_FILES : [...OF_FILES, ...OF_REPO]);
  const rules = RULES.map((rule) =>
    ids.has(rule.id) ? rule : { ...rule, checkFile: undefined, checkRepo: undefined },
  );
  const inspection = await inspect(analysis, options, rules, readings);
  const isInSkill = (path: string): boolean => {
    const file = inspection.repo.files.get(path);
    return file !== undefined && instructsSkill(file);
  };
  return judge(inspection, options)
    .diagnostics.filter(({ rule, file }) => ids.has(rule) && (rule !== "link/missing-file" || isInSkill(file)))
    .map((found) => (found.severity === "error" ? { ...found, severity: "warning" } : found));
}
