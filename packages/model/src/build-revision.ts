import { statSync } from "node:fs";
import { join } from "node:path";
import { CHECKSUMS_FILE, MANIFEST_FILE } from "./layout.ts";
import { orNothing } from "./or-nothing.ts";

/** Changes whenever any artifact does, since a build then replaces the checksums. */
export function revisionOf(dir: string): string {
  const stats = [CHECKSUMS_FILE, MANIFEST_FILE].map((file) => {
    // Reading the file reports what is wrong with it.
    const found = orNothing(() => statSync(join(dir, file), { bigint: true }));
    return found ? `${found.ino}:${found.size}:${found.ctimeNs}` : "";
  });
  return stats.join(" ");
}
