import { drift } from "@skillpress/guidance/agents-md/validate";
import { openWorkspace } from "@skillpress/guidance/agents-md/workspace";
import type { ExitCode } from "../define.ts";
import { printValidation, type ReportOptions } from "./print-validation.ts";

export async function run(options: ReportOptions & { scope?: string }, root: string): Promise<ExitCode> {
  const workspace = await openWorkspace(root);
  const words = { passed: "Drift check passed", failed: "Drift check failed" };
  return printValidation(drift(workspace, options.scope), workspace.root, options, words);
}
