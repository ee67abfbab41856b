import type { CheckOptions } from "@skillpress/rules/options";
import type { CheckResult } from "@skillpress/rules/result";
import { withPlugins } from "../plugins/with-plugins.ts";

/** Runs every rule over a repo, or files in memory. It writes only for `fix` and `updateBaseline`. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const [engine, { ALL_RULES }] = await Promise.all([import("@skillpress/rules/check"), import("../rule-sets.ts")]);
  return engine.check(await withPlugins(options), ALL_RULES);
}
