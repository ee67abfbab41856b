import { gzipSync } from "fflate";
import { Header, Pax } from "tar";
import { type Entries, inOrder, modeOf } from "./entries.ts";

const BLOCK = 512;
const PADDING = new Uint8Array(2 * BLOCK);
/** The earliest that a zip can hold as well. Some readers take 0 for "no time". */
const MTIME = new Date(Date.UTC(1980, 0, 2));

/**
 * Files only, sorted, with fixed times and owners. A `pax` archive has an extended record for each long or non-ASCII
 * path. A `ustar` one has none, so each of its paths must pass `fitsUstar`.
 */
export function writeTarGz(entries: Entries, format: "pax" | "ustar"): Uint8Array {
  const blocks: Uint8Array[] = [];
  for (const [path, entry] of inOrder(entries)) {
    const { content } = entry;
    const { block, needPax } = encodeHeader(path, content.length, modeOf(entry));
    if (needPax && format === "pax") blocks.push(new Pax({ path, mtime: MTIME }).encode());
    blocks.push(block, content, PADDING.subarray(0, (BLOCK - (content.length % BLOCK)) % BLOCK));
  }
  blocks.push(PADDING);
  // Node's zlib gives other bytes on another processor or version.
  return gzipSync(Buffer.concat(blocks), { mtime: 0 });
}

export function fitsUstar(path: string): boolean {
  return new Header(encodeHeader(path, 0, 0).block).path === path;
}

function encodeHeader(path: string, size: number, mode: number): { block: Buffer; needPax: boolean } {
  const block = Buffer.alloc(BLOCK);
  const needPax = new Header({ path, size, mode, type: "File", uid: 0, gid: 0, mtime: MTIME }).encode(block);
  return { block, needPax };
}
