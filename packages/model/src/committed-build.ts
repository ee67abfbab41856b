import { basename, resolve } from "node:path";
import { decodeText } from "./decode.ts";
import { sha256 } from "./hash.ts";

// What git may do to a build that is committed: change its line ends, and leave out the files that it ignores.

/** The bytes that have the hash, if these are they or differ only in line ends. */
export function asListed(bytes: Buffer | undefined, hash: string): Buffer | undefined {
  if (!bytes || sha256(bytes) === hash) return bytes;
  const withLineEnds = (end: string): Buffer => Buffer.from(bytes.toString("latin1").replace(/\r?\n/g, end), "latin1");
  const forms = [withLineEnds("\n"), withLineEnds("\r\n"), Buffer.from(decodeText(bytes).text)];
  return forms.find((form) => sha256(form) === hash);
}

export function lineEndsHint(dir: string, command = "build"): string {
  const line = `${basename(resolve(dir))}/** -text`;
  return `Git may have changed the line ends. Put \`${line}\` in a .gitattributes beside the folder and check it out afresh, or run \`skillpress ${command}\` again.`;
}

/** Nothing for a file that git is unlikely to have ignored. */
export function missingFileHint(path: string): string | undefined {
  if (!path.endsWith(".bin")) return undefined;
  return "Run `skillpress build` again. If the build is committed, check that git does not ignore `*.bin`.";
}
