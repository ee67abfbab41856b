import { compareText, sortByText } from "../text.ts";

const LINE_FEED = 0x0a;
const ESCAPES: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r" };

/** Writes what `sha256sum -c` reads. */
export function writeChecksums(hashes: ReadonlyMap<string, string>): string {
  const paths = sortByText([...hashes.keys()], (path) => path);
  return paths.map((path) => writeChecksumLine(path, hashes.get(path) as string)).join("");
}

/** With `sha256sum`'s escapes for a backslash or line end in a name. */
export function writeChecksumLine(path: string, hash: string): string {
  if (!/[\\\n\r]/.test(path)) return `${hash}  ${path}\n`;
  return `\\${hash}  ${path.replace(/[\\\n\r]/g, (found) => ESCAPES[found] as string)}\n`;
}

/** Path to hash. Lines that are not checksums are passed over. */
export function readChecksums(text: string): Map<string, string> {
  const hashes = new Map<string, string>();
  for (const [, escaped, hash = "", name = ""] of text.matchAll(/^\ufeff?(\\?)([0-9a-f]{64}) [ *]([^\r\n]+)/gm)) {
    const path = escaped ? name.replace(/\\(.)/g, (_, code: string) => ({ n: "\n", r: "\r" })[code] ?? code) : name;
    hashes.set(path, hash);
  }
  return hashes;
}

/** One path's hash, by bisecting lines that are in the order that `writeChecksums` gives them. */
export function findChecksum(file: Buffer, path: string): string | undefined {
  for (let [low, high] = [0, file.length]; low < high; ) {
    const middle = (low + high) >>> 1;
    const start = middle > 0 ? file.lastIndexOf(LINE_FEED, middle - 1) + 1 : 0;
    const end = file.indexOf(LINE_FEED, middle) + 1 || file.length;
    const [[listed, hash] = [""]] = readChecksums(file.toString("utf8", start, end));
    const order = compareText(listed, path);
    if (order === 0) return hash;
    if (order < 0) low = end;
    else high = start;
  }
  return undefined;
}
