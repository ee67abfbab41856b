import type { SignatureMode } from "@skillpress/guidance/agents-md/signing";
import { type ValidateOptions, validate } from "@skillpress/guidance/agents-md/validate";
import { openWorkspace } from "@skillpress/guidance/agents-md/workspace";
import type { ExitCode } from "../define.ts";
import { printValidation, type ReportOptions } from "./print-validation.ts";

interface Options extends ReportOptions, ValidateOptions {
  signature: SignatureMode;
}

export async function run(options: Options, root: string): Promise<ExitCode> {
  const workspace = await openWorkspace(root, options.signature);
  const words = { passed: "Validation passed", failed: "Validation failed" };
  return printValidation(validate(workspace, options), workspace.root, options, words);
}
