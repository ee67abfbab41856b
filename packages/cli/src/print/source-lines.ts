import { once } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import type { Location } from "@skillpress/model/diagnostic";
import { orNothing } from "@skillpress/model/or-nothing";
import { readInside } from "@skillpress/model/read-inside";

export type LineAt = (location: Location) => string | undefined;

/** Only what authors write for the compiler is quoted: a finding may also name a key file or an image. */
const QUOTABLE = /\.(?:md|mdx|markdown|ya?ml|json)$/i;
const MAX_QUOTED_FILE_BYTES = 16 * 1024 * 1024;

/** Looks up lines of the files under a root, reading each file once. */
export function sourceLines(root: string): LineAt {
  const linesOf = once((file: string) => {
    // The finding may well be that the file cannot be read. It is printed without a frame.
    const bytes = QUOTABLE.test(file) && orNothing(() => readInside(root, file, MAX_QUOTED_FILE_BYTES));
    return bytes ? decodeText(bytes).text.split("\n") : [];
  });
  return ({ file, line }) => linesOf(file)[line - 1];
}
