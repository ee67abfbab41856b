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
  const decoder = new TextDecoder(encoding === "utf-8-bom" ? "utf-8" : encoding);
  const text = decoder
    .decode(bytes)
    .replace(/^\ufeff+/, "")
    .replace(/\r\n?/g, "\n");
  const fault = findFault(bytes, encoding, text);
  return { text, encoding, ...(fault && { fault }) };
}

function detectEncoding([first, second, third]: Buffer): Encoding {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return first === 0xef && second === 0xbb && third === 0xbf ? "utf-8-bom" : "utf-8";
}

function findFault(bytes: Buffer, encoding: Encoding, text: string): DecodedText["fault"] {
  const nul = text.indexOf("\0");
  if (nul >= 0 && nul < 4) {
    return { ...positionAt(text, nul), cause: "it has NUL bytes, as UTF-32 or UTF-16 without a byte order mark does" };
  }
  if (encoding.startsWith("utf-16") || isUtf8(bytes)) return undefined;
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

export function positionAt(text: string, offset: number): Position {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", end + 1)) {
    line++;
    lineStart = end + 1;
  }
  return { line, column: offset - lineStart + 1 };
}
