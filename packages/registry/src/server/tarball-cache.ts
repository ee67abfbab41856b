import { readFile } from "node:fs/promises";

/** Larger ones are streamed, so that a slow client pins little memory. */
export const MAX_CACHED_BYTES = 1 << 20;
const MAX_TOTAL_BYTES = 32 << 20;

/** Keeps the small tarballs that were last asked for, since opening such a file costs more than sending it. */
export class TarballCache {
  /** By path, the least recently used first. */
  readonly #kept = new Map<string, Buffer>();
  #totalBytes = 0;

  async read(path: string): Promise<Buffer> {
    const bytes = this.#kept.get(path) ?? (await readFile(path));
    if (!this.#kept.delete(path)) this.#totalBytes += bytes.length;
    this.#kept.set(path, bytes);
    for (const [oldest, { length }] of this.#kept) {
      if (this.#totalBytes <= MAX_TOTAL_BYTES) break;
      this.#kept.delete(oldest);
      this.#totalBytes -= length;
    }
    return bytes;
  }
}
