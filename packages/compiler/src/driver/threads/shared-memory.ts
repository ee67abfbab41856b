/** Many small buffers would be slow to send, and would keep the memory between them from going back to the system. */
const BLOCK_BYTES = 1 << 23;
/** Shared memory is copied byte by byte, unless both sides start at a multiple of this. */
const WORD_BYTES = 8;

let block = new SharedArrayBuffer(0);
let used = 0;

export function isShared({ buffer }: Uint8Array | Uint32Array): boolean {
  return buffer instanceof SharedArrayBuffer;
}

/** The same bytes, where every thread can read them. */
export function toShared(bytes: Uint8Array): Uint8Array {
  if (isShared(bytes)) return bytes;
  if (used + bytes.length > block.byteLength) {
    block = new SharedArrayBuffer(Math.max(BLOCK_BYTES, bytes.length));
    used = 0;
  }
  const copy = Buffer.from(block, used, bytes.length);
  copy.set(bytes);
  used = Math.min(block.byteLength, used + WORD_BYTES * Math.ceil(bytes.length / WORD_BYTES));
  return copy;
}
