import { readFileSync } from "node:fs";
import { readChecksums } from "@skillpress/model/formats/checksums";
import { sha256 } from "@skillpress/model/hash";
import { orNothing } from "@skillpress/model/or-nothing";
import { stagedPath } from "@skillpress/model/staging";

/**
 * Every file of a build, found as a reader of the packed layout finds it, or nothing if no build has been committed.
 * A file that cannot be found is `undefined`.
 */
export function readAsPacked(dist: string): Record<string, string | undefined> | undefined {
  const read = (path: string) => orNothing(() => readFileSync(`${dist}/${path}`));
  const find = (path: string, hash: string) => {
    for (const place of [path, stagedPath(path, hash), path]) {
      const bytes = read(place);
      if (bytes && sha256(bytes) === hash) return bytes.toString("latin1");
    }
    return undefined;
  };
  for (;;) {
    const checksums = read("SHA256SUMS");
    if (!checksums) return undefined;
    const files = [...readChecksums(checksums.toString())].map(([path, hash]) => [path, find(path, hash)]);
    if (files.every(([, text]) => text !== undefined) || read("SHA256SUMS")?.equals(checksums)) {
      return { ...Object.fromEntries(files), SHA256SUMS: checksums.toString("latin1") };
    }
  }
}
