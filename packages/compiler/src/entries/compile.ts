// Running the pipeline in memory, and what it returns.
export type { Analysis } from "../analysis.ts";
export type { CompileOptions, CompileResult, LeftOut } from "../api.ts";
export type { FileSettings } from "../compile-file.ts";
export type { Edited } from "../discover/edited-file-system.ts";
export { buildInstalledSources } from "../driver/build-installed.ts";
export { analyse, compile } from "../driver/compile.ts";
export { gatherSources } from "../link/gather-sources.ts";
export type { Graph } from "../link/graph.ts";
export { ownDraft } from "../link/node.ts";
