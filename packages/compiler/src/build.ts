import { SkillpressError } from "@skillpress/model/error";
import type { Given } from "./analyse.ts";
import type { BuildOptions, BuildResult } from "./api.ts";
import { compileFor, type Extension } from "./compile.ts";
import { outputFolder, sourceVolume } from "./discover/output-folder.ts";
import { realRoot } from "./discover/volume.ts";
import { saveBuilds } from "./installed/build-sources.ts";
import { type Installed, loadInstalled } from "./installed/load-installed.ts";
import { isSystemError } from "./write/apply.ts";
import { writeBuild } from "./write/write-build.ts";

export type BuildRequest = BuildOptions & Extension;

/** Compiles, and brings the build folder up to date. After an error the folder is as it was, unless `keepGoing`. */
export async function build(request: BuildRequest = {}): Promise<BuildResult> {
  const out = outputFolder(request);
  if (request.files) return buildFrom(request, out, {});
  const root = realRoot(request.root ?? ".");
  return buildFrom(request, out, { root, volume: sourceVolume(root, out) });
}

export async function buildFrom(request: BuildRequest, out: string, given: Given): Promise<BuildResult> {
  const { root, volume } = given;
  const installed = volume && (await loadInstalled(volume));
  const result = await compileFor(out, request, request.review, { ...given, installed });
  if (!result.manifest) return { ...result, out };
  request.onProgress?.({ stage: "write" });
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
