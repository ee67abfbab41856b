export interface ErrorOptions {
  /** What to do about it. */
  hint?: string;
  /** 1: the request cannot be met. 2: wrong usage, or a failure to run. */
  exitCode?: 1 | 2;
  /** Further fields for the JSON form of the refusal. */
  details?: Record<string, unknown>;
}

/** A refusal that is the caller's to mend, as opposed to a bug. */
export class SkillpressError extends Error {
  override readonly name = "SkillpressError";
  readonly code: string;
  readonly hint: string | undefined;
  readonly exitCode: 1 | 2;
  readonly details: Record<string, unknown>;

  constructor(code: string, message: string, options: ErrorOptions = {}) {
    super(message);
    this.code = code;
    this.hint = options.hint;
    this.exitCode = options.exitCode ?? 1;
    this.details = options.details ?? {};
  }

  toJSON(): Record<string, unknown> {
    return { code: this.code, message: this.message, ...(this.hint && { hint: this.hint }), ...this.details };
  }
}

/** The `ENOENT`-style code of a system error. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A command line that makes no sense. */
export function wrongUsage(message: string, hint: string): SkillpressError {
  return new SkillpressError("usage", message, { hint, exitCode: 2 });
}
