import type { Artifact } from "@skillpress/compiler/output";
import { sha256 } from "@skillpress/model/hash";

export interface GeneratedFile extends Artifact {
  /** What it is made from, by path from the root. */
  source?: string;
  /** For a file that people edit too: picks out what is generated in a text of it. */
  generatedPart?: (text: string) => string;
}

export function bytesOf({ content }: Artifact): Buffer {
  return typeof content === "string"
    ? Buffer.from(content)
    : Buffer.from(content.buffer as ArrayBuffer, content.byteOffset, content.length);
}

/** As git tells them apart. */
export function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 8000).includes(0);
}

/** Git may change a text's line ends at checkout, and that is no edit. */
export function withLf(bytes: Buffer): Buffer {
  if (!bytes.includes(13) || isBinary(bytes)) return bytes;
  return Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
}

/** The hash that the record keeps. */
export function hashOf(bytes: Buffer, { generatedPart }: Pick<GeneratedFile, "generatedPart"> = {}): string {
  return sha256(generatedPart ? generatedPart(withLf(bytes).toString()) : withLf(bytes));
}
