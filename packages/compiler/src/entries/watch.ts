// Building again after each change.
export { type Round, watch } from "../driver/watch/watch.ts";
