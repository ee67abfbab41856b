import {
  type BuildOptions,
  type BuildRequest,
  type BuildResult,
  build as compileAndWrite,
} from "@skillpress/compiler/build";
import { withPlugins } from "../plugins/with-plugins.ts";

/** Compiles, and brings the build folder up to date. Under `strict`, every rule must pass before anything is written. */
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  return compileAndWrite(await toRequest(await withPlugins(options)));
}

/** Adds what the options call for from packages that the compiler may not import. */
export async function toRequest(options: BuildOptions): Promise<BuildRequest> {
  const request: BuildRequest = { ...options };
  if (options.strict) {
    const [{ review }, { ALL_RULES }] = await Promise.all([
      import("@skillpress/rules/check"),
      import("../rule-sets.ts"),
    ]);
    request.review = (analysis) => review(analysis, options, ALL_RULES);
  }
  if (options.report) request.lastPasses = [(await import("./report.ts")).reportPass];
  return request;
}
