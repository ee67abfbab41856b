import { readChecksums } from "@skillpress/model/formats/checksums";
import { COMPILED_FOLDER } from "@skillpress/model/formats/tarball";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, MANIFEST_FILE, PACK_FILE } from "@skillpress/model/layout";
import type { Hashes } from "./compare.ts";

export const INNER_CHECKSUMS = `${COMPILED_FOLDER}/${CHECKSUMS_FILE}`;

/**
 * What a pack should hold, going by its own checksums. A pack of ours holds its build, a copy of the build's
 * `pack.yaml`, and nothing else. Another tool's may hold anything outside `compiled/`.
 */
export function expectedContents(checksums: Uint8Array, found: Hashes): Map<string, string> {
  const listed = readChecksums(Buffer.from(checksums).toString());
  const manifest = listed.has(MANIFEST_FILE) ? listed.get(PACK_FILE) : undefined;
  const expected = new Map(
    manifest ? [[PACK_FILE, manifest]] : [...found].filter(([path]) => !path.startsWith(`${COMPILED_FOLDER}/`)),
  );
  for (const [path, hash] of listed) expected.set(`${COMPILED_FOLDER}/${path.replace(/^\.\//, "")}`, hash);
  return expected.set(INNER_CHECKSUMS, sha256(checksums));
}
