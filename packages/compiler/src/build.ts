import { join } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import { realFuturePath } from "@skillpress/model/real-path";
import type { BuildOptions, BuildResult } from "./api.ts";
import { compileFor, type Review } from "./compile.ts";
import { DEFAULT_OUT } from "./discover/output-folder.ts";
import { diskVolume, realRoot } from "./discover/volume.ts";
import { saveBuilds } from "./installed/build-sources.ts";
import { type Installed, loadInstalled } from "./installed/load-installed.ts";
import { isSystemError } from "./write/apply.ts";
import { writeBuild } from "./write/write-build.ts";

/** Compiles, and brings the build folder up to date. After an error the folder is as it was, unless `keepGoing`. */
export async function build(options: BuildOptions = {}, review?: Review): Promise<BuildResult> {
  const out = realFuturePath(options.out ?? join(options.root ?? ".", DEFAULT_OUT));
  const root = options.files ? undefined : realRoot(options.root ?? ".");
  const installed = root === undefined ? undefined : await loadInstalled(diskVolume(root));
  const result = await compileFor(out, options, review, { installed });
  if (!result.manifest) return { ...result, out };
  options.onProgress?.({ stage: "write" });
  if (root !== undefined && installed) saveIfWritable(root, installed);
  return { ...result, out, files: writeBuild(out, result.artifacts) };
}

/** A read-only root still builds. The runtime says so when a pack of sources has no build. */
function saveIfWritable(root: string, installed: Installed): void {
  try {
    saveBuilds(root, installed);
  } catch (error) {
    if (!(error instanceof SkillpressError || isSystemError(error))) throw error;
  }
}
