import type { Atom } from "@skillpress/model/atom";
import type { Severity } from "@skillpress/model/diagnostic";
import { errorMessage, SkillpressError } from "@skillpress/model/error";
import { isOutdated } from "@skillpress/model/on-latest-build";

/** What a plugin knows of its domain. Each hook is optional and synchronous, and must not change what it is given. */
export interface DomainHooks {
  name: string;
  /** Reads facts from a task, for `conditionally-required` clauses. The caller's own intent wins. */
  intent?(brief: string): Record<string, string | undefined> | undefined;
  /** Gives new scores to some of the matches, which come best first. A score of 0 drops one. */
  rerank?(
    matches: readonly { atom: Readonly<Atom>; score: number }[],
    task: { brief: string; intent: Readonly<Record<string, string>> },
  ): Iterable<{ id: string; score: number }> | undefined;
  /** Checks an agent's finished work against the atoms that were loaded for it. */
  validateOutput?(
    output: { file: string; text: string },
    task: {
      brief: string | undefined;
      intent: Readonly<Record<string, string>>;
      atoms: readonly Readonly<Atom>[];
      /** The `full` text of an atom. */
      read(id: string): string;
    },
  ): Iterable<OutputFinding> | undefined;
}

export interface OutputFinding {
  message: string;
  /** Reported as `plugin/RULE`. Defaults to the plugin's name. */
  rule?: string;
  /** Defaults to `error`. */
  severity?: Severity;
  line?: number;
  column?: number;
  hint?: string;
  /** The id of the atom that the output goes against. */
  atom?: string;
}

export const DOMAIN_HOOKS = ["intent", "rerank", "validateOutput"] as const;

/** Calls a hook and reads its answer. A fault in either is the plugin's, and is refused in its name. */
export function callHook<Answer, Result>(
  { name }: DomainHooks,
  hook: (typeof DOMAIN_HOOKS)[number],
  call: () => Answer,
  read: (answer: Answer) => Result,
): Result {
  try {
    const answer = call();
    if (!(answer instanceof Promise)) return read(answer);
    answer.catch(() => {});
    throw new Error("it returned a promise, but hooks are synchronous");
  } catch (cause) {
    // A hook may read the build, and a rebuild is no fault of its own.
    if (isOutdated(cause)) throw cause;
    const message = `The plugin "${name}" failed in ${hook}: ${errorMessage(cause)}`;
    const refusal = new SkillpressError("plugin-failed", message, {
      hint: "Mend the plugin. On the command line, --debug shows where it failed.",
      exitCode: 2,
    });
    if (cause instanceof Error) refusal.stack = cause.stack;
    throw refusal;
  }
}
