import { FIELD_SHIFT, SEARCH_FIELDS } from "../../search/fields.ts";

/*
 * A posting is two numbers of seven bits to a byte: the step from the term's last atom, and its packed counts.
 * The counts are rotated so that the body's come first, since most postings have no others.
 */
const ROTATION = FIELD_SHIFT[SEARCH_FIELDS.indexOf("text")] as number;
const MOST_BYTES_EACH = 10;

/** Takes pairs of an atom and its counts, and where each term's pairs end. Gives where each term's bytes end. */
export function encodePostings(pairs: Uint32Array, ends: Uint32Array): { bytes: Uint8Array; byteEnds: Uint32Array } {
  const bytes = Buffer.allocUnsafe((pairs.length / 2) * MOST_BYTES_EACH);
  const byteEnds = new Uint32Array(ends.length);
  let length = 0;
  for (let term = 0, at = 0; term < ends.length; term++) {
    for (let last = 0, end = 2 * (ends[term] as number); at < end; at += 2) {
      const counts = pairs[at + 1] as number;
      length = put(bytes, length, (pairs[at] as number) - last);
      length = put(bytes, length, (counts >>> ROTATION) | (counts << (32 - ROTATION)));
      last = pairs[at] as number;
    }
    byteEnds[term] = length;
  }
  return { bytes: bytes.subarray(0, length), byteEnds };
}

function put(bytes: Uint8Array, start: number, value: number): number {
  let at = start;
  let rest = value;
  for (; rest >>> 7 !== 0; rest >>>= 7) bytes[at++] = rest | 0x80;
  bytes[at] = rest;
  return at + 1;
}

/** The reverse of `encodePostings`. */
export function decodePostings(
  bytes: Uint8Array,
  byteEnds: ArrayLike<number>,
): { pairs: Uint32Array; ends: Uint32Array } {
  const pairs = new Uint32Array(bytes.length);
  const ends = new Uint32Array(byteEnds.length);
  let length = 0;
  for (let term = 0, at = 0; term < ends.length; term++) {
    for (let atom = 0, end = Math.min(byteEnds[term] as number, bytes.length); at < end; length++) {
      let value = 0;
      for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
        byte = bytes[at++] ?? 0;
        value |= (byte & 0x7f) << shift;
      }
      if (length % 2 === 0) atom += value;
      pairs[length] = length % 2 === 0 ? atom : (value << ROTATION) | (value >>> (32 - ROTATION));
    }
    ends[term] = length >> 1;
  }
  return { pairs: pairs.subarray(0, length & ~1), ends };
}
