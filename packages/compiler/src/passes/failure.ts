import { type Diagnostic, diagnostic, FILE_START } from "@skillpress/model/diagnostic";
import { errorMessage } from "@skillpress/model/error";
import { oneLine } from "@skillpress/model/text";

export function pluginRule(name: string): string {
  return `plugin/${name}`;
}

const FAILED = pluginRule("failed");

/** A user's pass threw, or returned what it may not. A fault in one of ours is a bug, and is never caught. */
export class PassFailure extends Error {
  readonly diagnostic: Diagnostic;

  constructor(pass: string, hook: string, file: string, cause: unknown) {
    super(`The pass "${pass}" failed in ${hook}: ${oneLine(errorMessage(cause))}`, { cause });
    const finding = { rule: FAILED, message: this.message, hint: "Mend the pass, or build without it." };
    this.diagnostic = diagnostic("error", { file, ...FILE_START }, finding);
  }
}

/** Calls a hook. If it fails, that goes into `diagnostics`, and the other passes still run. */
export function reportingFailure<Result>(diagnostics: Diagnostic[], call: () => Result): Result | undefined {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof PassFailure)) throw error;
    diagnostics.push(error.diagnostic);
    return undefined;
  }
}

/** Nothing is then written or kept: it is not known what the pass would have done, and the cause may go away. */
export function hasFailedPass(diagnostics: readonly Diagnostic[]): boolean {
  // A remark plugin that throws has the same rule, but only costs its file.
  return diagnostics.some(({ rule, message }) => rule === FAILED && message.startsWith("The pass "));
}
