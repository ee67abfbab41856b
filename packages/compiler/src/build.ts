import { join } from "node:path";
import { realFuturePath } from "@skillpress/model/real-path";
import type { BuildOptions, BuildResult } from "./api.ts";
import { compileFor, type Review } from "./compile.ts";
import { DEFAULT_OUT } from "./discover/output-folder.ts";
import { writeBuild } from "./write/write-build.ts";

/** Compiles, and brings the build folder up to date. After an error the folder is as it was, unless `keepGoing`. */
export async function build(options: BuildOptions = {}, review?: Review): Promise<BuildResult> {
  const out = realFuturePath(options.out ?? join(options.root ?? ".", DEFAULT_OUT));
  const result = await compileFor(out, options, review);
  if (!result.manifest) return { ...result, out };
  options.onProgress?.({ stage: "write" });
  return { ...result, out, files: writeBuild(out, result.artifacts) };
}
