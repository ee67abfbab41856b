import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { availableParser, createProcessor, TREE_READERS } from "@skillpress/compiler/markdown";
import { SkillpressError } from "@skillpress/model/error";
import { compareText } from "@skillpress/model/text";
import { AUDIT_LIMITS, DEFAULT_TOKEN_BUDGET } from "../audit/limits.ts";
import { readDocument } from "./document.ts";
import { type Plan, planSplit } from "./plan.ts";
import { refuseLoss } from "./refuse-loss.ts";
import type { Size } from "./size.ts";
import { readSurroundings } from "./surroundings.ts";
import { writePlan } from "./write-plan.ts";

export interface SplitOptions {
  tokenBudget?: number;
  write?: boolean;
}

export interface SplitResult extends Plan {
  /** The SKILL.md, as it was named; the real path, if it is a symlink. Other paths are from its folder. */
  file: string;
  limits: Size;
  written: boolean;
  backups: string[];
  /** In a plan that was not to be written: why writing it would be refused. */
  refusal?: SkillpressError;
}

/** Plans the split of a SKILL.md, or of the one in a folder, and carries it out if asked to. */
export async function splitSkill(given: string, options: SplitOptions = {}): Promise<SplitResult> {
  const named = findSkillFile(given);
  const real = realpathSync(named);
  const file = dirname(real) === realpathSync(dirname(named)) ? named : real;
  const folder = realpathSync(dirname(file));
  const processor = await createProcessor(await availableParser("native"), TREE_READERS);
  const skill = await readDocument(processor, basename(file), readFileSync(file), true);
  if (!("tree" in skill)) {
    const { line, message, hint } = skill;
    throw new SkillpressError("unreadable-skill", `${file}:${line}: ${message.trim()}`, {
      hint,
      details: { file, line },
    });
  }

  const limits = { tokens: options.tokenBudget ?? DEFAULT_TOKEN_BUDGET, lines: AUDIT_LIMITS.lines.most };
  const plan = planSplit(skill, await readSurroundings(processor, folder, skill), limits);
  const result = { ...plan, file, limits, written: false, backups: [] };
  if (plan.status !== "split") return result;
  const confirm = (): Promise<void> => refuseLoss(named, folder, plan.writes);
  if (options.write) return { ...result, written: true, backups: await writePlan(folder, plan.writes, confirm) };
  return confirm().then(
    () => result,
    (refusal) => {
      if (refusal instanceof SkillpressError) return { ...result, refusal };
      throw refusal;
    },
  );
}

function findSkillFile(given: string): string {
  const isSkill = (name: string): boolean => name.toLowerCase() === "skill.md";
  const stats = statSync(given, { throwIfNoEntry: false });
  const hint = "Name one skill's SKILL.md, or its folder. `skillpress audit` finds those that are over budget.";
  if (!stats) throw new SkillpressError("path-not-found", `${given} does not exist.`, { hint, exitCode: 2 });
  const file = stats.isDirectory()
    ? join(given, readdirSync(given).sort(compareText).find(isSkill) ?? "SKILL.md")
    : given;
  if (!isSkill(basename(file)) || !statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new SkillpressError("not-a-skill", `${given} is not a skill.`, { hint, exitCode: 2 });
  }
  return file;
}
