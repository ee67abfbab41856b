import { appendFileSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeChecksums } from "@skillpress/model/formats/checksums";
import type { PackManifest } from "@skillpress/model/formats/pack-yaml";
import { checkPackTarball } from "@skillpress/model/formats/tarball";
import { sha256 } from "@skillpress/model/hash";
import { walkFolder } from "@skillpress/model/walk-folder";

/** Unpacks into a new folder, which the caller removes if the tarball is refused. */
export async function unpack(
  tarball: Buffer,
  folder: string,
): Promise<{ manifest: PackManifest; contentSha256: string }> {
  const made = new Set<string>();
  const { manifest, hashes } = await checkPackTarball(tarball, {
    onFile({ path, size, executable }) {
      const target = join(folder, path);
      if (!made.has(dirname(target))) mkdirSync(dirname(target), { recursive: true });
      made.add(dirname(target));
      const create = (content: Buffer | string): void =>
        writeFileSync(target, content, { flag: "wx", mode: executable ? 0o777 : 0o666 });
      if (size === 0) create("");
      let pieces = 0;
      return (piece) => (pieces++ === 0 ? create(piece) : appendFileSync(target, piece));
    },
  });
  return { manifest, contentSha256: sha256(writeChecksums(hashes)) };
}

/** Whether a folder holds just the files that were unpacked, unchanged. */
export function isIntact(folder: string, contentSha256: string | undefined): boolean {
  if (!contentSha256 || !lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return false;
  const hashes = new Map<string, string>();
  for (const { path, isFile } of walkFolder(folder)) {
    if (!isFile) return false;
    hashes.set(path, sha256(readFileSync(join(folder, path))));
  }
  return sha256(writeChecksums(hashes)) === contentSha256;
}
