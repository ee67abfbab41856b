// Writing a folder safely.
export { applyPlan } from "../driver/write/apply.ts";
export { hasMode } from "../driver/write/file-stat.ts";
export { lockFolder } from "../driver/write/lock.ts";
export { foldersOf, OutFolder, removeIfEmpty } from "../driver/write/out-folder.ts";
export type { Ownership } from "../driver/write/ownership.ts";
export { planWrite } from "../driver/write/plan.ts";
export type { Artifact, Artifacts } from "../emit/artifact.ts";
