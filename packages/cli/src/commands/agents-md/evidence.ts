import type { BudgetName } from "@skillpress/guidance/evidence/budgets";
import { gatherEvidence } from "@skillpress/guidance/evidence/evidence";
import { formatEvidence } from "@skillpress/guidance/evidence/fit";
import { VERSION } from "../../version.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

interface Options extends CommonOptions {
  budget: BudgetName;
  scope?: string;
}

/** The reader is a model, so this is JSON with or without `--json`. */
export function run({ budget, scope }: Options, root: string): ExitCode {
  process.stdout.write(formatEvidence(gatherEvidence(root, { budget, scope, toolVersion: VERSION })));
  return 0;
}
