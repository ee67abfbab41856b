import { errorMessage, isSystemError, SkillpressError } from "@skillpress/model/error";
import { harmlessLines, printJson, styleFor } from "./terminal.ts";

/** Prints whatever stopped a command, and returns the exit code. */
export function printFailure(error: unknown, { json, debug }: { json: boolean; debug: boolean }): number {
  const refusal = toRefusal(error);
  if (json) printJson({ error: refusal });
  const style = styleFor(process.stderr);
  const lines = [`${style.bold(style.red("error"))}: ${harmlessLines(refusal.message)}`];
  if (refusal.hint) lines.push(`  ${style.cyan("hint")}: ${harmlessLines(refusal.hint)}`);
  if (debug && error instanceof Error) lines.push(style.dim(harmlessLines(error.stack ?? "")));
  process.stderr.write(`${lines.join("\n")}\n`);
  return refusal.exitCode;
}

export function toRefusal(error: unknown): SkillpressError {
  if (error instanceof SkillpressError) return error;
  if (isSystemError(error)) {
    const hint = "Check that the path exists, that you may use it, and that the disk has room.";
    return new SkillpressError("system-error", error.message, { hint, exitCode: 2 });
  }
  const hint = "This is a fault in Skillpress. Run again with --debug, and report the stack trace.";
  return new SkillpressError("internal-error", errorMessage(error), { hint, exitCode: 2 });
}
