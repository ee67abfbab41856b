import type { BuildOptions, BuildResult } from "@skillpress/compiler/api";
import { build as compileAndWrite } from "@skillpress/compiler/build";

/** Compiles, and brings the build folder up to date. Under `strict`, every rule must pass before anything is written. */
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  if (!options.strict) return compileAndWrite(options);
  const [{ review }, { ALL_RULES }] = await Promise.all([import("@skillpress/rules/check"), import("../rule-sets.ts")]);
  return compileAndWrite(options, (analysis) => review(analysis, options, ALL_RULES));
}
