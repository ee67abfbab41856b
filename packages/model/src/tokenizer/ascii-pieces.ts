const OTHER = 0;
const UPPER = 1;
const LOWER = 2;
const DIGIT = 3;
const BLANK = 4;
const LINE_END = 5;
/** Beyond ASCII, or the byte that ends the text. */
const STOP = 6;

/** Never part of UTF-8. It follows the text, so that no scan needs a bounds check. */
export const END_OF_TEXT = 0xff;
const SPACE = 0x20;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;

const CLASSES = Uint8Array.from({ length: 256 }, (_, code) => {
  const sets = [/[A-Z]/, /[a-z]/, /\d/, /[ \t\v\f]/, /[\r\n]/, /[\x80-\xff]/];
  return sets.findIndex((set) => set.test(String.fromCharCode(code))) + 1;
});

function classAt(bytes: Uint8Array, index: number): number {
  return CLASSES[bytes[index] as number] as number;
}

function isBeyondAscii(bytes: Uint8Array, index: number): boolean {
  return classAt(bytes, index) === STOP && bytes[index] !== END_OF_TEXT;
}

function isLetter(found: number): boolean {
  return found === UPPER || found === LOWER;
}

function skip(bytes: Uint8Array, start: number, wanted: number): number {
  let end = start;
  while (classAt(bytes, end) === wanted) end++;
  return end;
}

/**
 * `o200k_base`'s splitting pattern, for ASCII: where the piece that begins at `start` ends, or -1 if that depends on
 * any other character.
 */
export function asciiPieceEnd(bytes: Uint8Array, start: number): number {
  const first = classAt(bytes, start);
  const second = classAt(bytes, start + 1);
  let end: number;
  if (isLetter(first) || ((first === OTHER || first === BLANK) && isLetter(second))) {
    end = skip(bytes, skip(bytes, first === LOWER ? start : start + 1, UPPER), LOWER);
    if (bytes[end] === APOSTROPHE) return isBeyondAscii(bytes, end + 1) ? -1 : end + contractionLength(bytes, end);
  } else if (first === DIGIT) {
    end = start + (second !== DIGIT ? 1 : classAt(bytes, start + 2) === DIGIT ? 3 : 2);
  } else if (first === OTHER || (second === OTHER && bytes[start] === SPACE)) {
    end = skip(bytes, start + 1, OTHER);
    while (classAt(bytes, end) === LINE_END || bytes[end] === SLASH) end++;
  } else {
    return first === STOP ? -1 : whitespaceEnd(bytes, start);
  }
  return isBeyondAscii(bytes, end) ? -1 : end;
}

function contractionLength(bytes: Uint8Array, apostrophe: number): number {
  const next = String.fromCharCode(bytes[apostrophe + 1] as number, bytes[apostrophe + 2] as number);
  return /^[sdmt]/i.test(next) ? 2 : /^(?:ll|ve|re)/i.test(next) ? 3 : 0;
}

/** Up to the last line end of the run; failing that, all but the blank that joins the next word. */
function whitespaceEnd(bytes: Uint8Array, start: number): number {
  let end = start;
  let afterLineEnd = 0;
  for (let found = classAt(bytes, end); found === BLANK || found === LINE_END; found = classAt(bytes, ++end)) {
    if (found === LINE_END) afterLineEnd = end + 1;
  }
  if (bytes[end] === END_OF_TEXT) return afterLineEnd || end;
  return isBeyondAscii(bytes, end) ? -1 : afterLineEnd || Math.max(start + 1, end - 1);
}

/** The next place where a piece is sure to begin: at a space between visible ASCII and a letter, or the text's end. */
export function nextSureStart(bytes: Uint8Array, start: number): number {
  let index = start + 1;
  while (bytes[index] !== END_OF_TEXT) {
    if (bytes[index] === SPACE && classAt(bytes, index - 1) <= DIGIT && isLetter(classAt(bytes, index + 1))) break;
    index++;
  }
  return index;
}
