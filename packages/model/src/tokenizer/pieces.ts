import { ASCII_CLASSES, Class, classAt, widthAt } from "./classes.ts";

const SPACE = 0x20;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const MOST_DIGITS = 3;
/** In UTF-8 read as Latin-1, where the last is the long s. */
const CONTRACTION = /^'(?:[sSdDmMtT]|[lL][lL]|[vVrR][eE]|\xc5\xbf)/;

/** `o200k_base`'s splitting pattern, over UTF-8: where the piece that begins at `start` ends. */
export function pieceEnd(bytes: Uint8Array, start: number): number {
  const classes = ASCII_CLASSES;
  // Nearly all pieces are ASCII, and so is what follows them. Those are settled here, without a call.
  const first = classes[bytes[start] as number] as number;
  let end = start + 1;
  let next = classes[bytes[end] as number] as number;
  if (first & (Class.UPPER | Class.LOWER) || (first & Class.PREFIX && next & (Class.UPPER | Class.LOWER))) {
    if (first !== Class.LOWER) while (next === Class.UPPER) next = classes[bytes[++end] as number] as number;
    while (next === Class.LOWER) next = classes[bytes[++end] as number] as number;
    if (next !== 0 && bytes[end] !== APOSTROPHE) return end;
  } else if (first & Class.SYMBOL || (next & Class.SYMBOL && bytes[start] === SPACE)) {
    while (next & Class.SYMBOL) next = classes[bytes[++end] as number] as number;
    if (next !== 0) return next & Class.LINE_END ? lineEndsEnd(bytes, end) : end;
  } else if (first & Class.WHITE) {
    let afterLine = first & Class.LINE_END ? end : 0;
    for (; next & Class.WHITE; next = classes[bytes[++end] as number] as number)
      if (next & Class.LINE_END) afterLine = end + 1;
    if (next !== 0) return afterLine || (next === Class.END ? end : Math.max(start + 1, end - 1));
  }
  return first === Class.DIGIT ? digitsEnd(bytes, start) : anyPieceEnd(bytes, start);
}

function anyPieceEnd(bytes: Uint8Array, start: number): number {
  const first = classAt(bytes, start);
  const afterFirst = start + widthAt(bytes, start);
  const second = classAt(bytes, afterFirst);
  if ((first | (first & Class.PREFIX ? second : 0)) & (Class.UPPER | Class.LOWER)) {
    return contractionEnd(bytes, wordEnd(bytes, start, first & Class.PREFIX ? afterFirst : start));
  }
  if (first & Class.DIGIT) return digitsEnd(bytes, start);
  if (!(first & Class.SYMBOL || (second & Class.SYMBOL && bytes[start] === SPACE))) return whitespaceEnd(bytes, start);
  return lineEndsEnd(bytes, skip(bytes, afterFirst, Class.SYMBOL));
}

function lineEndsEnd(bytes: Uint8Array, start: number): number {
  let end = start;
  while ((ASCII_CLASSES[bytes[end] as number] as number) & Class.LINE_END || bytes[end] === SLASH) end++;
  return end;
}

function skip(bytes: Uint8Array, start: number, wanted: number): number {
  for (let end = start; ; end += widthAt(bytes, end)) {
    while ((ASCII_CLASSES[bytes[end] as number] as number) & wanted) end++;
    if ((bytes[end] as number) < 0x80 || !(classAt(bytes, end) & wanted)) return end;
  }
}

function startOfPrevious(bytes: Uint8Array, index: number): number {
  let start = index - 1;
  while (((bytes[start] as number) & 0xc0) === 0x80) start--;
  return start;
}

/** Capitals, then small letters. Without those, it ends at the last character that can count as one, if there is any. */
function wordEnd(bytes: Uint8Array, start: number, afterPrefix: number): number {
  const afterCapitals = skip(bytes, afterPrefix, Class.UPPER);
  const end = skip(bytes, afterCapitals, Class.LOWER);
  if (end > afterCapitals) return end;
  for (let back = end; back > start; back = startOfPrevious(bytes, back)) {
    if (classAt(bytes, startOfPrevious(bytes, back)) & Class.LOWER) return back;
  }
  return end;
}

function contractionEnd(bytes: Uint8Array, end: number): number {
  if (bytes[end] !== APOSTROPHE) return end;
  const next = String.fromCharCode(APOSTROPHE, bytes[end + 1] as number, bytes[end + 2] as number);
  return end + (CONTRACTION.exec(next)?.[0].length ?? 0);
}

function digitsEnd(bytes: Uint8Array, start: number): number {
  let end = start;
  for (let count = 0; count < MOST_DIGITS && classAt(bytes, end) & Class.DIGIT; count++) end += widthAt(bytes, end);
  return end;
}

/** Up to the last line end of the run; failing that, all but the blank that joins what follows. */
function whitespaceEnd(bytes: Uint8Array, start: number): number {
  const end = skip(bytes, start, Class.WHITE);
  for (let back = end; back > start; back--) {
    if ((ASCII_CLASSES[bytes[back - 1] as number] as number) & Class.LINE_END) return back;
  }
  const last = startOfPrevious(bytes, end);
  return last > start && classAt(bytes, end) !== Class.END ? last : end;
}
