import type { BuildOutcome, BuildResult } from "../api.ts";
import { outputFolder } from "../discover/output-folder.ts";
import { withTextArtifacts } from "./as-text.ts";
import { Builder } from "./builder.ts";
import type { BuildRequest } from "./request.ts";

export type { BuildRequest };

/** Compiles, and brings the build folder up to date. After an error the folder is as it was, unless `keepGoing`. */
export async function build(request: BuildRequest = {}): Promise<BuildResult> {
  if (request.files) {
    const { compileAndWrite } = await import("./compile-and-write.ts");
    return withTextArtifacts((await compileAndWrite(request, outputFolder(request))).result);
  }
  const builder = new Builder(request);
  const result = await builder.build();
  builder.save();
  return withTextArtifacts(result);
}

/** As `build` of a repo on disk, for a caller that has no use for the artifacts, which then need not be made at all. */
export async function buildIfChanged(request: BuildRequest): Promise<BuildOutcome> {
  const builder = new Builder(request);
  const repeated = builder.repeat();
  if (repeated) return repeated;
  const outcome = (await builder.revise()) ?? (await builder.build());
  builder.save();
  return outcome;
}
