import { statSync } from "node:fs";
import { join } from "node:path";
import { CHECKSUMS_FILE, MANIFEST_FILE } from "./layout.ts";

/** Changes whenever any artifact does, since a build then replaces the checksums. */
export function stampOf(dir: string): string {
  const stamps = [CHECKSUMS_FILE, MANIFEST_FILE].map((file) => {
    try {
      const { ino, size, ctimeNs } = statSync(join(dir, file), { bigint: true });
      return `${ino}:${size}:${ctimeNs}`;
    } catch {
      // Reading the file reports what is wrong with it.
      return "";
    }
  });
  return stamps.join(" ");
}
