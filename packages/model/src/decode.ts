import { isUtf8 } from "node:buffer";
import type { Position } from "./diagnostic.ts";

export type Encoding = "utf-8" | "utf-8-bom" | "utf-16le" | "utf-16be";

export interface DecodedText {
  /** Without a BOM, and with LF line ends. */
  text: string;
  encoding: Encoding;
  /** Set when the bytes are not text in a supported encoding; `text` is then a best effort. */
  fault?: Position & { cause: string };
}

/** Reads a file as any editor may have saved it. All line numbers and offsets refer to the text this returns. */
export function decodeText(input: Uint8Array): DecodedText {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.byteLength);
  const encoding = detectEncoding(bytes);
  const saved = encoding.startsWith("utf-8") ? bytes.toString() : new TextDecoder(encoding).decode(bytes);
  const text = (saved.includes("\r") ? saved.replace(/\r\n?/g, "\n") : saved).replace(/^\ufeff+/, "");
  const fault = findFault(bytes, encoding, text);
  return { text, encoding, ...(fault && { fault }) };
}

function detectEncoding(bytes: Buffer): Encoding {
  const [first, second, third] = bytes;
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  // Without a mark, UTF-16 shows by the NUL beside each of its first few letters.
  const start = first === 0 || second === 0 ? bytes.toString("latin1", 0, 8) : "";
  if (/^(?:[\t\n\r -~]\0){4}/.test(start)) return "utf-16le";
  if (/^(?:\0[\t\n\r -~]){4}/.test(start)) return "utf-16be";
  return first === 0xef && second === 0xbb && third === 0xbf ? "utf-8-bom" : "utf-8";
}

function findFault(bytes: Buffer, encoding: Encoding, text: string): DecodedText["fault"] {
  const nul = bytes.includes(0) ? text.indexOf("\0") : -1;
  if (nul >= 0 && nul < 4) {
    return { ...positionAt(text, nul), cause: "it has NUL bytes, as UTF-32 or UTF-16 without a byte order mark does" };
  }
  const appended = nul < 0 ? -1 : text.search(/(?:[ -~]\0){4}/);
  if (appended >= 0) {
    return { ...positionAt(text, appended), cause: "it goes on in UTF-16, as after `>>` in Windows PowerShell" };
  }
  if (encoding.startsWith("utf-16")) return findUtf16Fault(bytes, encoding, text);
  if (isUtf8(bytes)) return undefined;
  // Decoding is exact up to the first bad byte, so that is where a round trip first differs.
  const roundTrip = Buffer.from(bytes.toString());
  let offset = 0;
  while (offset < bytes.length - 1 && bytes[offset] === roundTrip[offset]) offset++;
  const before = bytes.toString("utf8", 0, offset).replace(/\r\n?/g, "\n");
  const byte = bytes.toString("hex", offset, offset + 1).toUpperCase();
  return {
    ...positionAt(before, before.length),
    cause: `byte 0x${byte} is not valid UTF-8, which suggests a legacy encoding such as Windows-1252 or GBK`,
  };
}

function findUtf16Fault(bytes: Buffer, encoding: Encoding, text: string): DecodedText["fault"] {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return undefined;
  } catch {
    const cause = "it starts as UTF-16, but is cut short or goes on in another encoding";
    return { ...positionAt(text, text.indexOf("\ufffd")), cause };
  }
}

export function positionAt(text: string, offset: number): Position {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", end + 1)) {
    line++;
    lineStart = end + 1;
  }
  return { line, column: offset - lineStart + 1 };
}
