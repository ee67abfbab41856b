// Writing a folder safely.
export { applyPlan } from "../driver/write/apply.ts";
export { lockFolder } from "../driver/write/lock.ts";
export { OutFolder } from "../driver/write/out-folder.ts";
export type { Ownership } from "../driver/write/ownership.ts";
export { planWrite } from "../driver/write/plan.ts";
export type { Artifacts } from "../emit/artifact.ts";
