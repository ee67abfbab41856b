// Turning a build of one layout into the other, without its repo.
export { DEFAULT_BUDGETS } from "../config/budgets.ts";
export { convertFiles } from "../convert/convert.ts";
export { primeRootOf } from "../convert/prime-root.ts";
export { writeBuild } from "../driver/write/write-build.ts";
export { hashOf } from "../emit/artifact.ts";
export { rootIndexTokens } from "../result.ts";
