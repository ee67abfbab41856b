import { decodeText } from "@skillpress/model/decode";
import type { Location } from "@skillpress/model/diagnostic";
import { readInside } from "@skillpress/model/read-inside";

export type LineAt = (location: Location) => string | undefined;

/** Only what authors write for the compiler is quoted: a finding may also name a key file or an image. */
const QUOTABLE = /\.(?:md|mdx|markdown|ya?ml|json)$/i;
const MAX_QUOTED_FILE_BYTES = 16 * 1024 * 1024;

/** Looks up lines of the files under a root, reading each file once. */
export function sourceLines(root: string): LineAt {
  const files = new Map<string, string[]>();
  return ({ file, line }) => {
    if (!files.has(file)) files.set(file, QUOTABLE.test(file) ? readLines(root, file) : []);
    return files.get(file)?.[line - 1];
  };
}

function readLines(root: string, file: string): string[] {
  try {
    const bytes = readInside(root, file, MAX_QUOTED_FILE_BYTES);
    return bytes ? decodeText(bytes).text.split("\n") : [];
  } catch {
    // The finding may well be that the file cannot be read. It is printed without a frame.
    return [];
  }
}
