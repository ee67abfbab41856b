import { decodeText, type Encoding } from "./decode.ts";

/** Replaces a stretch of a file's decoded text (no BOM, LF line ends). `end` is exclusive. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/**
 * Applies fixes to a file, and keeps every other byte: its encoding, its BOM and each line's own line end. A fix that
 * touches an earlier one is left for the next round.
 */
export function applyFixes(bytes: Uint8Array, fixes: readonly (readonly Edit[])[]): Uint8Array {
  const { text, encoding, fault } = decodeText(bytes);
  if (fault) return bytes;
  const raw = toRaw(bytes, encoding);
  // Edits count in the decoded text, and come in order, so one cursor can translate them all.
  let [decoded, cursor] = [0, raw.search(/[^\ufeff]|$/)];
  const rawOffset = (offset: number): number => {
    for (; decoded < offset; decoded++) cursor += raw.startsWith("\r\n", cursor) ? 2 : 1;
    return cursor;
  };
  const lineEnds = /\r\n?|\n/g;
  let [result, copied] = ["", 0];
  for (const edit of compatibleEdits(fixes, text.length).map((edit) => narrow(edit, text))) {
    const start = rawOffset(edit.start);
    lineEnds.lastIndex = start;
    const lineEnd = lineEnds.exec(raw)?.[0] ?? lineEnds.exec(raw)?.[0] ?? "\n";
    result += raw.slice(copied, start) + edit.text.replaceAll("\n", lineEnd);
    copied = rawOffset(edit.end);
  }
  return fromRaw(result + raw.slice(copied), encoding);
}

/** Each fix is taken whole or not at all. Two insertions at one place clash too: they may add the same key. */
function compatibleEdits(fixes: readonly (readonly Edit[])[], length: number): Edit[] {
  const taken = new Uint8Array(length + 1);
  const edits: Edit[] = [];
  for (const fix of fixes) {
    const spans = fix.map(({ start, end }) => taken.subarray(start, Math.max(end, start + 1)));
    if (spans.some((span) => span.includes(1))) continue;
    for (const span of spans) span.fill(1);
    edits.push(...fix);
  }
  return edits.sort((a, b) => a.start - b.start || a.end - b.end);
}

/** Leaves out what an edit would only write back, since line ends in it may be of either kind. */
function narrow({ start, end, text }: Edit, source: string): Edit {
  const most = Math.min(end - start, text.length);
  let [head, tail] = [0, 0];
  while (head < most && text[head] === source[start + head]) head++;
  while (head + tail < most && text.at(-1 - tail) === source[end - 1 - tail]) tail++;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

function toRaw(bytes: Uint8Array, encoding: Encoding): string {
  return new TextDecoder(encoding === "utf-8-bom" ? "utf-8" : encoding, { ignoreBOM: true }).decode(bytes);
}

function fromRaw(raw: string, encoding: Encoding): Uint8Array {
  if (encoding === "utf-16be") return Buffer.from(raw, "utf16le").swap16();
  return Buffer.from(raw, encoding === "utf-16le" ? "utf16le" : "utf8");
}
