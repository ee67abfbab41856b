import { type Zippable, zipSync } from "fflate";
import { type Entries, inOrder, modeOf } from "./entries.ts";

const UNIX = 3;
const REGULAR_FILE = 0o100000;

/** Files only, sorted, with a fixed time. */
export function writeZip(entries: Entries, { compress = true } = {}): Uint8Array {
  const files: Zippable = Object.fromEntries(
    inOrder(entries).map(([path, entry]) => [
      path,
      [entry.content, { os: UNIX, attrs: (REGULAR_FILE | modeOf(entry)) << 16 }],
    ]),
  );
  // A zip holds wall-clock time, so only a local date gives the same bytes in every zone.
  return zipSync(files, { mtime: new Date(1980, 0, 2, 12), ...(!compress && { level: 0 }) });
}
