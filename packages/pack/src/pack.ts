import { writeChecksums } from "@skillpress/model/formats/checksums";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE } from "@skillpress/model/layout";
import { primeFiles } from "./destinations/prime.ts";
import { DISCOVERY_INDEX, tarballName } from "./layout.ts";
import { readDist } from "./read-dist.ts";
import { writeRelease } from "./write-release.ts";

export async function pack({ dir, out }: { dir: string; out: string }): Promise<{ tarball: string }> {
  const dist = readDist(dir);
  const files = primeFiles(dist);
  files.set(DISCOVERY_INDEX, Buffer.from("{}"));
  files.set(
    CHECKSUMS_FILE,
    Buffer.from(writeChecksums(new Map([...files].map(([path, bytes]) => [path, sha256(bytes)])))),
  );
  writeRelease(out, new Map([...files].map(([path, content]) => [path, { content }])));
  return { tarball: tarballName(dist.manifest) };
}
