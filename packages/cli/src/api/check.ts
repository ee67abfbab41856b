import type { CheckOptions } from "@skillpress/rules/options";
import type { CheckResult } from "@skillpress/rules/result";

/** Runs every rule over a repo, or files in memory. It writes only for `fix` and `updateBaseline`. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const [engine, { ALL_RULES }] = await Promise.all([import("@skillpress/rules/check"), import("../rule-sets.ts")]);
  return engine.check(options, ALL_RULES);
}
