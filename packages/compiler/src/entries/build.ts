// Building to a folder. It loads little until there is something to compile.
export type { BuildOptions, BuildOutcome, BuildResult, Progress, Summary, WriteCounts } from "../api.ts";
export { outputFolder } from "../discover/output-folder.ts";
export { type BuildRequest, build, buildIfChanged } from "../driver/build.ts";
