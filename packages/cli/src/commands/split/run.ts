import { type SplitOptions, type SplitResult, splitSkill } from "@skillpress/guidance/split/split-skill";
import { printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { formatPlan } from "./print.ts";

export async function run(options: CommonOptions & SplitOptions, skill: string): Promise<ExitCode> {
  const result = await splitSkill(skill, options);
  if (options.json) printDocument(result);
  else process.stdout.write(formatPlan(result, styleFor(process.stdout)));
  return result.status === "unreachable" ? 1 : 0;
}

function printDocument(result: SplitResult): void {
  const { file, status, written, limits, before, after, smallest, changes, kept, writes, backups } = result;
  const files = writes.map(({ path, previous }) => ({ path, action: previous ? "edit" : "create" }));
  printJson({ file, status, written, limits, before, after, smallest, changes, kept, files, backups });
}
