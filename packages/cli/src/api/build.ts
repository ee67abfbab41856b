import type { BuildOptions, BuildResult } from "@skillpress/compiler/api";
import { build as compileAndWrite } from "@skillpress/compiler/build";
import type { BuildRequest } from "@skillpress/compiler/builder";

/** Compiles, and brings the build folder up to date. Under `strict`, every rule must pass before anything is written. */
export async function build(options: BuildOptions = {}): Promise<BuildResult> {
  return compileAndWrite(await toRequest(options));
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
  if (options.report) request.moreArtifacts = (await import("./report.ts")).reportArtifacts;
  return request;
}
