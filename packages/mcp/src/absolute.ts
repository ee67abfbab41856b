import { resolve } from "node:path";
import type { Address, BuildSet } from "@skillpress/runtime/build-set";

/** A client does not know the build folder that paths start from. */
export function absolute({ dir }: BuildSet, { path, source_file }: Address): Address {
  return {
    path: resolve(dir, path),
    ...(source_file && { source_file: { ...source_file, path: resolve(dir, source_file.path) } }),
  };
}
