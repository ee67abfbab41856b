/**
 * `o200k_base` first cuts text into pieces with a Unicode pattern, then encodes each piece alone. Skills are nearly
 * all ASCII and repeat their words, so cutting by hand and remembering each piece's count is several times faster than
 * the general pattern. A property test holds the two to the same counts.
 */

const OTHER = 0;
const UPPER = 1;
const LOWER = 2;
const DIGIT = 3;
const BLANK = 4;
const LINE_END = 5;
/** Beyond ASCII, or beyond the text. */
const STOP = 6;

const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const found = [/[A-Z]/, /[a-z]/, /\d/, /[ \t\v\f]/, /[\r\n]/].findIndex((set) => set.test(String.fromCharCode(code)));
  return found + 1;
});
const CONTRACTION = /'(?:[sdmt]|ll|ve|re)/iy;

function classAt(text: string, index: number): number {
  const code = index < text.length ? text.charCodeAt(index) : 128;
  return code < 128 ? (CLASSES[code] as number) : STOP;
}

function skip(text: string, start: number, wanted: number): number {
  let end = start;
  while (classAt(text, end) === wanted) end++;
  return end;
}

/** Where the piece that begins at `start` ends, or -1 if that depends on a character beyond ASCII. */
export function asciiPieceEnd(text: string, start: number): number {
  const first = classAt(text, start);
  const second = classAt(text, start + 1);
  let end: number;
  if (
    first === UPPER ||
    first === LOWER ||
    ((first === OTHER || first === BLANK) && (second === UPPER || second === LOWER))
  ) {
    end = skip(text, skip(text, first === LOWER ? start : start + 1, UPPER), LOWER);
    if (text[end] === "'") {
      CONTRACTION.lastIndex = end;
      if (CONTRACTION.test(text)) return CONTRACTION.lastIndex;
      if (text.charCodeAt(end + 1) >= 128) return -1;
    }
  } else if (first === DIGIT) {
    end = start + (second !== DIGIT ? 1 : classAt(text, start + 2) === DIGIT ? 3 : 2);
  } else if (first === OTHER || (second === OTHER && text[start] === " ")) {
    end = skip(text, start + 1, OTHER);
    while (classAt(text, end) === LINE_END || text[end] === "/") end++;
  } else {
    return first === STOP ? -1 : whitespaceEnd(text, start);
  }
  return end < text.length && classAt(text, end) === STOP ? -1 : end;
}

/** Up to the last line end of the run; failing that, all but the blank that joins the next word. */
function whitespaceEnd(text: string, start: number): number {
  let end = start;
  let afterLineEnd = 0;
  for (let found = classAt(text, end); found === BLANK || found === LINE_END; found = classAt(text, ++end)) {
    if (found === LINE_END) afterLineEnd = end + 1;
  }
  if (end === text.length) return afterLineEnd || end;
  return classAt(text, end) === STOP ? -1 : afterLineEnd || Math.max(start + 1, end - 1);
}

const SLOTS = 1 << 17;
/** Each slot holds a length, a count, then the piece's characters. */
const SLOT_BYTES = 32;

/** Piece counts, looked up without making a string. A piece replaces any other in its slot, so the size is fixed. */
export class PieceCounts {
  readonly #slots = new Uint8Array(SLOTS * SLOT_BYTES);

  constructor(readonly countPiece: (piece: string) => number) {}

  count(text: string, start: number, end: number): number {
    const length = end - start;
    if (length === 1) return 1;
    if (length > SLOT_BYTES - 2) return this.countPiece(text.slice(start, end));
    let hash = 0x811c9dc5;
    for (let index = start; index < end; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
    const slots = this.#slots;
    const slot = ((hash ^ (hash >>> 15)) & (SLOTS - 1)) * SLOT_BYTES;
    let same = 0;
    if (slots[slot] === length)
      while (same < length && slots[slot + 2 + same] === text.charCodeAt(start + same)) same++;
    if (same < length) {
      slots[slot] = length;
      slots[slot + 1] = this.countPiece(text.slice(start, end));
      for (let index = 0; index < length; index++) slots[slot + 2 + index] = text.charCodeAt(start + index);
    }
    return slots[slot + 1] as number;
  }
}
