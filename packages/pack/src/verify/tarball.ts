import { createReadStream, existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { readChecksums } from "@skillpress/model/formats/checksums";
import { MAX_PACK_YAML_BYTES, readPackYaml } from "@skillpress/model/formats/pack-yaml";
import { readTarball } from "@skillpress/model/formats/tarball";
import { CHECKSUMS_FILE, PACK_FILE } from "@skillpress/model/layout";
import { tarballName } from "../layout.ts";
import { compare, type Problem, type Verdict } from "./compare.ts";
import { expectedContents, INNER_CHECKSUMS } from "./pack-contents.ts";

/** Holds a tarball to the hashes beside it, and its files to the checksums inside it. Nothing is unpacked. */
export async function verifyTarball(path: string): Promise<Verdict> {
  const kept = new Map<string, Buffer[]>();
  const { sha256, hashes } = await readTarball(createReadStream(path), {
    onFile(file) {
      if (file.path !== INNER_CHECKSUMS && (file.path !== PACK_FILE || file.size > MAX_PACK_YAML_BYTES)) return;
      const pieces: Buffer[] = [];
      kept.set(file.path, pieces);
      return (piece) => void pieces.push(piece);
    },
  });
  const [checksums, manifest] = [INNER_CHECKSUMS, PACK_FILE].map((name) => kept.get(name));
  const beside = hashesBeside(path, manifest && Buffer.concat(manifest));
  if (!checksums && beside.size === 0) {
    throw new SkillpressError(
      "no-checksums",
      `${path} holds no ${INNER_CHECKSUMS}, and no hash of it lies beside it.`,
      {
        hint: `Put the ${PACK_FILE} or ${CHECKSUMS_FILE} of its release in the same folder.`,
      },
    );
  }
  const expected = checksums ? expectedContents(Buffer.concat(checksums), hashes) : hashes;
  const outer = [...beside]
    .filter(([, hash]) => hash !== sha256)
    .map(([against]): Problem => ({ path: basename(path), state: "changed", against }));
  return {
    kind: "tarball",
    path,
    checked: expected.size,
    against: [...(checksums ? [INNER_CHECKSUMS] : []), ...beside.keys()],
    problems: [...outer, ...compare(expected, hashes)],
    others: [],
  };
}

/** By the name of the file that gives each. */
function hashesBeside(path: string, innerManifest: Uint8Array | undefined): Map<string, string> {
  const [checksums, manifest] = [join(dirname(path), CHECKSUMS_FILE), join(dirname(path), PACK_FILE)];
  const hashes = new Map<string, string>();
  const outer = existsSync(manifest) ? readFileSync(manifest) : undefined;
  // A repo's own pack.yaml has no hash, and need not be complete.
  if (outer && /\bsha256\b/.test(decodeText(outer).text)) {
    const pack = readPackYaml(outer, manifest);
    // A download may have been renamed, and the folder may hold other versions.
    const names = [basename(path), innerManifest && tarballName(readPackYaml(innerManifest))];
    if (pack.sha256 && names.includes(tarballName(pack))) hashes.set(PACK_FILE, pack.sha256);
  }
  const listed = existsSync(checksums) && readChecksums(decodeText(readFileSync(checksums)).text).get(basename(path));
  return listed ? hashes.set(CHECKSUMS_FILE, listed) : hashes;
}
