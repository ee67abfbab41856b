import { isSystemError, SkillpressError } from "@skillpress/model/error";
import type { BuildResult } from "../api.ts";
import type { Origin } from "../discover/discover.ts";
import { type EmitTools, writeSearchIndex } from "../emit/tools.ts";
import type { Installed } from "../installed/load-installed.ts";
import { runPipeline } from "../pipeline.ts";
import { saveBuilds } from "./build-installed.ts";
import { filesRead } from "./cache/inputs.ts";
import { originOf, type Savings, toPipelineInput } from "./pipeline-input.ts";
import { refuseBuildAsRoot, refuseEmptying } from "./refuse-slips.ts";
import type { BuildRequest } from "./request.ts";
import { outlineRepo, type RepoOutline } from "./revise/repo-outline.ts";
import { EarlyWrite } from "./write/early-write.ts";
import type { OutputIndex } from "./write/output-index.ts";
import type { OutputScan } from "./write/output-scan.ts";
import { writeIndexed } from "./write/write-build.ts";

interface Built {
  result: BuildResult;
  /** Absent when nothing was written. */
  outputIndex?: OutputIndex;
  /** Whether any installed pack was compiled from its sources. */
  builtPacks: boolean;
  /** Present if an edit to this build could be linked alone. */
  outline?: RepoOutline;
}

/** Runs the pipeline and writes what it gives. `out` is a real path. */
export async function compileAndWrite(
  request: BuildRequest,
  out: string,
  origin: Origin = originOf(request, out),
  savings?: Savings,
  scan?: OutputScan,
): Promise<Built> {
  if (origin.root !== undefined) refuseBuildAsRoot(origin.root);
  const input = await toPipelineInput(request, origin, savings);
  const builtPacks = input.installed.packs.some(({ artifacts }) => artifacts);
  let early: EarlyWrite | undefined;
  const tools: EmitTools = {
    ...input.tools,
    onAtomFiles(files) {
      early = EarlyWrite.begin(out, files);
    },
    // An early write keeps the second thread busy.
    writeSearchIndex: async (atoms) => (early ? writeSearchIndex(atoms) : input.tools.writeSearchIndex(atoms)),
  };
  try {
    let outline: RepoOutline | undefined;
    let readByDiscovery = new Set<string>();
    const compiled = await runPipeline({
      ...input,
      tools,
      openCompiler(settings, corpus) {
        readByDiscovery = filesRead(savings?.inputs ?? []);
        return input.openCompiler(settings, corpus);
      },
      onAnalysis(analysis) {
        outline = savings?.inputs && outlineRepo(analysis, input, readByDiscovery);
      },
    });
    if (!compiled.manifest) return { result: { ...compiled, out }, builtPacks };
    if (compiled.ok && compiled.manifest.atoms.length === 0) refuseEmptying(out);
    request.onProgress?.({ stage: "write" });
    if (origin.root !== undefined) saveIfWritable(origin.root, input.installed);
    const { files, outputIndex } = writeIndexed(out, compiled.artifacts, scan, early);
    early = undefined;
    return { result: { ...compiled, out, files }, outputIndex, builtPacks, outline };
  } finally {
    early?.abandon();
  }
}

/** Runs the pipeline for no result, with nothing reported and no code from outside the compiler. */
export async function rehearse(request: BuildRequest, origin: Origin, savings: Savings): Promise<void> {
  const quiet = { ...request, onProgress: undefined, review: undefined, lastPasses: undefined };
  await runPipeline(await toPipelineInput(quiet, origin, savings));
}

/** A read-only root still builds. The runtime says so when a pack of sources has no build. */
function saveIfWritable(root: string, installed: Installed): void {
  try {
    saveBuilds(root, installed);
  } catch (error) {
    if (!(error instanceof SkillpressError || isSystemError(error))) throw error;
  }
}
