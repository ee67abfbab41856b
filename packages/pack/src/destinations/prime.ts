import { sha256 } from "@skillpress/model/hash";
import { PACK_FILE } from "@skillpress/model/layout";
import { inFolder } from "../archive/entries.ts";
import { writeTarGz } from "../archive/tar.ts";
import { COMPILED_FOLDER, tarballName } from "../layout.ts";
import type { Dist } from "../read-dist.ts";

/** The Prime tarball, and the manifest that goes beside it. */
export function primeFiles({ manifest, files }: Dist): Map<string, Uint8Array> {
  const pack = Buffer.from(files.get(PACK_FILE)?.content ?? []).toString();
  const entries = inFolder(COMPILED_FOLDER, files);
  entries.set(PACK_FILE, { content: Buffer.from(pack), executable: false });
  const tarball = writeTarGz(entries, "pax");
  return new Map([
    [tarballName(manifest), tarball],
    [PACK_FILE, Buffer.from(`${pack}sha256: "${sha256(tarball)}"\n`)],
  ]);
}
