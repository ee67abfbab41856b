import { SkillpressError } from "@skillpress/model/error";
import { writePackYaml } from "@skillpress/model/formats/pack-yaml";
import { COMPILED_FOLDER, checkPackTarball } from "@skillpress/model/formats/tarball";
import { PACK_FILE } from "@skillpress/model/layout";
import { inFolder } from "../archive/entries.ts";
import { writeTarGz } from "../archive/tar.ts";
import { tarballName } from "../layout.ts";
import type { Dist } from "../read-dist.ts";

/** The Prime tarball, and the manifest that goes beside it. It is read back as a registry and `install` would. */
export async function primeFiles({ pack, files }: Dist): Promise<Map<string, Uint8Array>> {
  const entries = inFolder(COMPILED_FOLDER, files);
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
