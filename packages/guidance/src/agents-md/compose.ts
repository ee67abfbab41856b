import { decodeText, type Encoding } from "@skillpress/model/decode";
import { startOf } from "./document.ts";
import { authoredParts, type Guide, sectionOf } from "./guide.ts";

/** A file with the bytes that it was read from. */
export interface Source {
  guide: Guide;
  bytes: Uint8Array;
}

/** Holds bytes in a string without decoding them, so that even invalid ones come back as they were. */
class RawCodec {
  constructor(readonly encoding: Encoding) {}

  fromBytes(bytes: Uint8Array): string {
    if (!this.encoding.startsWith("utf-16")) return Buffer.from(bytes).toString("latin1");
    return this.#ordered(Buffer.from(bytes.subarray(0, bytes.length & ~1))).toString("utf16le");
  }

  fromText(text: string): string {
    return this.encoding.startsWith("utf-16") ? text : Buffer.from(text).toString("latin1");
  }

  toBytes(raw: string): Buffer {
    return this.encoding.startsWith("utf-16") ? this.#ordered(Buffer.from(raw, "utf16le")) : Buffer.from(raw, "latin1");
  }

  #ordered(bytes: Buffer): Buffer {
    return this.encoding === "utf-16be" ? bytes.swap16() : bytes;
  }
}

const RAW_LINE = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g;
const LINE_END = /\r\n?|\n/;

/**
 * The draft around the Free Region of `keeper`, in that file's encoding and line ends. Without a Free Region to keep,
 * an empty one is put in its place.
 */
export function compose(draft: Guide, keeper: Source | undefined, signature: string): Buffer {
  const codec = new RawCodec(keeper ? decodeText(keeper.bytes).encoding : "utf-8");
  const raw = keeper ? codec.fromBytes(keeper.bytes) : "";
  const eol = LINE_END.exec(raw)?.[0] ?? "\n";
  const encode = (text: string): string => codec.fromText(text.replaceAll("\n", eol));

  const [above, below] = splitDraft(draft).map((part) => part.trimEnd());
  const [first, last] = keeper?.guide.freeRegion ?? [1, 0];
  const rawLines = raw.match(RAW_LINE) ?? [];
  const mark = codec.encoding === "utf-8" ? "" : codec.fromText("\ufeff");
  const kept = rawLines.slice(first - 1, last);
  if (first === 1 && kept[0]?.startsWith(mark)) kept[0] = kept[0].slice(mark.length);
  let region = kept.join("") || encode("## Free Region\n");

  // A fence that is left open in the region has taken in the section that an earlier run put below it.
  const isBelowKept = keeper?.guide.lines.slice([first, last]).trimEnd().endsWith(`\n${below}`);
  const tail = [isBelowKept ? "" : below, signature.trimEnd()].filter(Boolean).join("\n\n");
  const wasFollowed = last < rawLines.length;
  const stillAdjoinsHeading = last < (keeper?.guide.bodyEnd ?? 0) && tail.startsWith("#");
  if (!tail && wasFollowed) region = withoutBlankEnd(kept).join("") || region;
  else if (tail && !stillAdjoinsHeading) region += gapAfter(region, eol);
  return codec.toBytes(mark + encode(above ? `${above}\n\n` : "") + region + encode(tail && `${tail}\n`));
}

function splitDraft(draft: Guide): string[] {
  const [above, below] = authoredParts(draft);
  const further = draft.freeRegion ? undefined : sectionOf(draft, "Further context");
  if (!further) return [above, below];
  const offset = draft.lines.offset(startOf(further.heading).line);
  return [above.slice(0, offset), above.slice(offset)];
}

function isBlank(line: string | undefined): boolean {
  return /^[ \t]*[\r\n]+$/.test(line ?? "");
}

function withoutBlankEnd(lines: readonly string[]): string[] {
  return lines.slice(0, lines.findLastIndex((line) => !isBlank(line)) + 1);
}

/** What it takes for the region to end in a blank line. */
function gapAfter(region: string, eol: string): string {
  const last = region.match(RAW_LINE)?.at(-1) ?? "";
  return isBlank(last) ? "" : (LINE_END.exec(last)?.[0] ?? eol + eol);
}
