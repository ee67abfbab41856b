import { statSync } from "node:fs";
import { join } from "node:path";
import { CHECKSUMS_FILE, MANIFEST_FILE } from "./layout.ts";
import { orNothing } from "./or-nothing.ts";

/** Changes whenever any artifact does, since a build then replaces the checksums. */
export function stampOf(dir: string): string {
  const stamps = [CHECKSUMS_FILE, MANIFEST_FILE].map((file) => {
    // Reading the file reports what is wrong with it.
    const stats = orNothing(() => statSync(join(dir, file), { bigint: true }));
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeNs}` : "";
  });
  return stamps.join(" ");
}
