// The cache folder, without the compiler.
export { CacheStore } from "../driver/cache/store.ts";
