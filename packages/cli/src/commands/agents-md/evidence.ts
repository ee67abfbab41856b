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
export async function run({ budget, scope }: Options, root: string): Promise<ExitCode> {
  process.stdout.write(formatEvidence(await gatherEvidence(root, { budget, scope, toolVersion: VERSION })));
  return 0;
}
