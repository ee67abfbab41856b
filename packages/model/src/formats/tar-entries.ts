import { Header } from "tar/header";
import { Pax } from "tar/pax";
import { SkillpressError } from "../error.ts";

const BLOCK = 512;
/** For one entry's extended headers, and for the padding after the last entry. */
const MAX_OVERHEAD_BYTES = 1 << 20;

export interface TarEntry {
  path: string;
  /** As the `tar` library names it: `File`, `Directory`, `SymbolicLink` and so on. */
  type: string;
  size: number;
  mode: number;
  /** To be read to its end before the next entry is asked for. */
  content: AsyncIterable<Buffer>;
}

export function damagedTarball(cause: string): SkillpressError {
  return new SkillpressError("invalid-tarball", `The tarball is damaged: ${cause}.`, {
    hint: "Download it again, or make it again with `skillpress pack`.",
  });
}

/**
 * The entries of an uncompressed tar. The library decodes the headers. Its stream parser is not used, as it unpacks a
 * gzip inside a gzip, passes over entries that it does not know, and garbles a long name that spans two chunks.
 */
export async function* tarEntries(bytes: AsyncIterable<Buffer>): AsyncGenerator<TarEntry> {
  const reader = new ByteReader(bytes);
  let extended: { path?: string; size?: number } | undefined;
  let overhead = 0;
  for (;;) {
    const header = decodeHeader(await reader.read(BLOCK));
    if (header.nullBlock) return await reader.readPadding();
    const { type, mode = 0 } = header;
    const isMeta = /ExtendedHeader$|Long(?:Path|Linkpath)$/.test(type);
    const size = (isMeta || type === "Directory" ? undefined : extended?.size) ?? header.size ?? 0;
    if (!Number.isSafeInteger(size) || size < 0) throw damagedTarball("an entry has no valid size");
    if (isMeta) {
      overhead += BLOCK + size;
      if (overhead > MAX_OVERHEAD_BYTES) throw damagedTarball("an entry's headers are over 1 MiB");
      const text = (await reader.read(size)).toString();
      if (type.endsWith("LongPath")) extended = { ...extended, path: text.split("\0", 1)[0] };
      else if (/^(?:Old)?ExtendedHeader$/.test(type)) extended = Pax.parse(text, extended);
    } else {
      yield { path: String(extended?.path ?? header.path ?? ""), type, size, mode, content: reader.stream(size) };
      extended = undefined;
      // Each entry earns room for an ordinary extended header, so that many large ones cannot add up.
      overhead = Math.max(0, overhead - 8 * BLOCK);
    }
    await reader.read((BLOCK - (size % BLOCK)) % BLOCK);
  }
}

function decodeHeader(block: Buffer): Header {
  try {
    const header = new Header(block);
    if (header.nullBlock || header.cksumValid) return header;
  } catch {
    // A number that cannot be decoded is the same fault as a wrong checksum.
  }
  throw damagedTarball("it holds something other than tar entries");
}

class ByteReader {
  readonly #chunks: AsyncIterator<Buffer>;
  #held: Buffer = Buffer.alloc(0);

  constructor(bytes: AsyncIterable<Buffer>) {
    this.#chunks = bytes[Symbol.asyncIterator]();
  }

  async *stream(size: number): AsyncGenerator<Buffer> {
    for (let left = size; left > 0; ) {
      const piece = await this.#take(left);
      if (!piece) throw damagedTarball("it is cut short");
      left -= piece.length;
      yield piece;
    }
  }

  async read(size: number): Promise<Buffer> {
    const pieces: Buffer[] = [];
    for await (const piece of this.stream(size)) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  /** Reads to the end, which is also what makes gzip check its own checksum. */
  async readPadding(): Promise<void> {
    let size = 0;
    for (let piece = await this.#take(Infinity); piece; piece = await this.#take(Infinity)) {
      size += piece.length;
      if (size > MAX_OVERHEAD_BYTES || piece.some(Boolean)) throw damagedTarball("it has data after its last entry");
    }
  }

  async #take(most: number): Promise<Buffer | undefined> {
    while (this.#held.length === 0) {
      const next = await this.#chunks.next();
      if (next.done) return undefined;
      this.#held = next.value;
    }
    const piece = this.#held.subarray(0, most);
    this.#held = this.#held.subarray(piece.length);
    return piece;
  }
}
