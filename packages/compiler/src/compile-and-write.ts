import { isSystemError, SkillpressError } from "@skillpress/model/error";
import type { Given } from "./analyse.ts";
import type { BuildResult } from "./api.ts";
import type { BuildRequest } from "./builder.ts";
import { compileFor } from "./compile.ts";
import { saveBuilds } from "./installed/build-sources.ts";
import { type Installed, loadInstalled } from "./installed/load-installed.ts";
import type { Inspection } from "./write/inspection.ts";
import type { Ledger } from "./write/ledger.ts";
import { writeWithLedger } from "./write/write-build.ts";

interface Built {
  result: BuildResult;
  /** Absent when nothing was written. */
  ledger?: Ledger;
  /** Whether any installed pack was compiled from its sources. */
  builtPacks: boolean;
}

/** Every stage of a build. `out` is a real path. */
export async function compileAndWrite(
  request: BuildRequest,
  out: string,
  given: Given = {},
  inspection?: Inspection,
): Promise<Built> {
  const { root, volume, units } = given;
  const installed = volume && (await loadInstalled(volume, units));
  const builtPacks = installed?.packs.some(({ artifacts }) => artifacts) ?? false;
  const compiled = await compileFor(out, request, request.review, { ...given, installed });
  if (!compiled.manifest) return { result: { ...compiled, out }, builtPacks };
  request.onProgress?.({ stage: "write" });
  if (root !== undefined && installed) saveIfWritable(root, installed);
  const { files, ledger } = writeWithLedger(out, compiled.artifacts, inspection);
  return { result: { ...compiled, out, files }, ledger, builtPacks };
}

/** A read-only root still builds. The runtime says so when a pack of sources has no build. */
function saveIfWritable(root: string, installed: Installed): void {
  try {
    saveBuilds(root, installed);
  } catch (error) {
    if (!(error instanceof SkillpressError || isSystemError(error))) throw error;
  }
}
