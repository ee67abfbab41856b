import { SkillpressError } from "@skillpress/model/error";
import { readChecksums, writeChecksums } from "@skillpress/model/formats/checksums";
import { writePackYaml } from "@skillpress/model/formats/pack-yaml";
import { COMPILED_FOLDER, checkPackTarball } from "@skillpress/model/formats/tarball";
import { CHECKSUMS_FILE, PACK_FILE, REPORT_FILE } from "@skillpress/model/layout";
import { type Entries, inFolder } from "../archive/entries.ts";
import { writeTarGz } from "../archive/tar.ts";
import { tarballName } from "../layout.ts";
import type { Dist } from "../read-dist.ts";

/** The Prime tarball, and the manifest that goes beside it. It is read back as a registry and `install` would. */
export async function primeFiles({ pack, files }: Dist): Promise<Map<string, Uint8Array>> {
  const entries = inFolder(COMPILED_FOLDER, withoutReport(files));
  entries.set(PACK_FILE, {
    content: files.get(PACK_FILE)?.content ?? Buffer.from(writePackYaml(pack)),
    executable: false,
  });
  const tarball = writeTarGz(entries, "pax");
  const { sha256 } = await checkPackTarball(tarball).catch((error) => {
    if (!(error instanceof SkillpressError)) throw error;
    throw new SkillpressError(error.code, `Nobody could install this pack. ${error.message}`, {
      hint: "Rename the file, or name it under `exclude` in skillpress.yaml. Then build again.",
    });
  });
  return new Map([
    [tarballName(pack), tarball],
    [PACK_FILE, Buffer.from(writePackYaml({ ...pack, sha256 }))],
  ]);
}

/** The report is for maintainers. A version's tarball is the same whether or not its build made one. */
function withoutReport(files: Entries): Entries {
  const checksums = files.get(CHECKSUMS_FILE);
  if (!checksums || !files.has(REPORT_FILE)) return files;
  const hashes = readChecksums(new TextDecoder().decode(checksums.content));
  hashes.delete(REPORT_FILE);
  const rest = new Map(files).set(CHECKSUMS_FILE, { ...checksums, content: Buffer.from(writeChecksums(hashes)) });
  rest.delete(REPORT_FILE);
  return rest;
}
