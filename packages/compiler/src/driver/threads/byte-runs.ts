import { isShared } from "./shared-memory.ts";

type Content = string | Uint8Array | Uint32Array;

/** Many runs of bytes for another thread. As objects they would take far longer to cross. */
export interface ByteRuns {
  length: number;
  /** Holds a copy of each run that is not in shared memory already. It is meant to be transferred. */
  copies: ArrayBuffer;
  shared: SharedArrayBuffer[];
  /** For each run: its shared buffer counted from 1, or 0 for `copies`; where it starts; and its length. */
  table: Uint32Array;
}

export function bytesToCopy(content: Content): number {
  if (typeof content === "string") return Buffer.byteLength(content);
  return isShared(content) ? 0 : content.byteLength;
}

export function toByteRuns(contents: readonly Content[]): ByteRuns {
  const sizes = contents.map(bytesToCopy);
  const copies = new ArrayBuffer(sizes.reduce((total, size) => total + aligned(size), 0));
  const bytes = Buffer.from(copies);
  const table = new Uint32Array(3 * contents.length);
  const numbers = new Map<SharedArrayBuffer, number>();
  let end = 0;
  contents.forEach((content, row) => {
    const size = sizes[row] as number;
    if (typeof content !== "string" && content.buffer instanceof SharedArrayBuffer) {
      if (!numbers.has(content.buffer)) numbers.set(content.buffer, numbers.size + 1);
      table[3 * row] = numbers.get(content.buffer) as number;
      table[3 * row + 1] = content.byteOffset;
      table[3 * row + 2] = content.byteLength;
      return;
    }
    if (typeof content === "string") bytes.write(content, end);
    else bytes.set(new Uint8Array(content.buffer, content.byteOffset, size), end);
    table[3 * row + 1] = end;
    table[3 * row + 2] = size;
    end += aligned(size);
  });
  return { length: contents.length, copies, shared: [...numbers.keys()], table };
}

export function bytesAt({ copies, shared, table }: ByteRuns, row: number): Uint8Array {
  return new Uint8Array(shared[(table[3 * row] as number) - 1] ?? copies, table[3 * row + 1], table[3 * row + 2]);
}

/** For runs that were given as 32-bit numbers. */
export function allNumbers({ length, copies, shared, table }: ByteRuns): Uint32Array[] {
  return Array.from({ length }, (_, row) => {
    const buffer = shared[(table[3 * row] as number) - 1] ?? copies;
    return new Uint32Array(buffer, table[3 * row + 1], (table[3 * row + 2] as number) / 4);
  });
}

function aligned(size: number): number {
  return 4 * Math.ceil(size / 4);
}
