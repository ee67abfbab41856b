import { isSystemError, SkillpressError } from "@skillpress/model/error";
import type { Given } from "./analyse.ts";
import type { BuildResult } from "./api.ts";
import type { BuildRequest } from "./builder.ts";
import { compileFor, type Previews } from "./compile.ts";
import { saveBuilds } from "./installed/build-sources.ts";
import { type Installed, loadInstalled } from "./installed/load-installed.ts";
import { expectNewFiles } from "./write/create-files.ts";
import { HeadStart } from "./write/head-start.ts";
import type { Inspection } from "./write/inspection.ts";
import type { Ledger } from "./write/ledger.ts";
import { writeWithLedger } from "./write/write-build.ts";

const FILES_PER_ATOM = 4;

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
  let head: HeadStart | undefined;
  const previews: Previews = {
    // Without a ledger, the folder is most likely empty.
    onLinked: (atoms) => inspection || expectNewFiles(FILES_PER_ATOM * atoms),
    beginWriting: (files) => {
      head = HeadStart.begin(out, files);
      return head !== undefined;
    },
  };
  try {
    const compiled = await compileFor(out, request, request.review, { ...given, installed, ...previews });
    if (!compiled.manifest) return { result: { ...compiled, out }, builtPacks };
    request.onProgress?.({ stage: "write" });
    if (root !== undefined && installed) saveIfWritable(root, installed);
    const { files, ledger } = writeWithLedger(out, compiled.artifacts, inspection, head);
    return { result: { ...compiled, out, files }, ledger, builtPacks };
  } catch (error) {
    head?.abandon();
    throw error;
  }
}

/** The stages up to the write, with nothing reported and no checks or files from outside the compiler. */
export async function compileOnly(request: BuildRequest, out: string, given: Given): Promise<void> {
  const installed = given.volume && (await loadInstalled(given.volume, given.units));
  await compileFor(out, { ...request, onProgress: undefined, moreArtifacts: undefined }, undefined, {
    ...given,
    installed,
  });
}

/** A read-only root still builds. The runtime says so when a pack of sources has no build. */
function saveIfWritable(root: string, installed: Installed): void {
  try {
    saveBuilds(root, installed);
  } catch (error) {
    if (!(error instanceof SkillpressError || isSystemError(error))) throw error;
  }
}
