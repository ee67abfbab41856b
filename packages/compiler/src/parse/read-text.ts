import { decodeText, positionAt } from "@skillpress/model/decode";
import { FILE_START, type FileReport } from "@skillpress/model/diagnostic";
import { outsideFences } from "@skillpress/model/markdown/fences";
import { Lines } from "@skillpress/model/markdown/lines";
import { formatNumber } from "@skillpress/model/text";
import { LIMITS } from "../limits.ts";
import { findTooDeep } from "./too-deep.ts";

const HEADING = /^ {0,3}#{1,6}[ \t]/gm;
const CARRIAGE_RETURN = 0x0d;
const SPLIT_OR_EXCLUDE = "Split it, or name it under `exclude` in skillpress.yaml.";

interface ReadText {
  lines: Lines;
  /** When false, an error has been reported. */
  usable: boolean;
  /** Whether the text in UTF-8 is the very bytes that were read. */
  isAsSaved?: boolean;
}

/** Decodes a Markdown file and checks it against the limits. */
export function readText(bytes: Uint8Array, report: FileReport): ReadText {
  if (bytes.length > LIMITS.markdownBytes) {
    report.add("error", FILE_START, {
      rule: "input/too-large",
      message: `The file is over the limit of ${formatNumber(LIMITS.markdownBytes)} bytes for Markdown.`,
      hint: SPLIT_OR_EXCLUDE,
    });
    return { lines: new Lines(""), usable: false };
  }
  const { text, encoding, fault } = decodeText(bytes);
  const lines = new Lines(text);
  if (fault) {
    report.add("error", fault, {
      rule: "input/invalid-encoding",
      message: `The file is not UTF-8: ${fault.cause}.`,
      hint: "Save it as UTF-8.",
    });
    return { lines, usable: false };
  }
  if (text.startsWith("{\\rtf")) {
    report.add("error", FILE_START, {
      rule: "input/invalid-encoding",
      message: "The file is rich text (RTF), not Markdown.",
      hint: "Save it as plain text in UTF-8.",
    });
    return { lines, usable: false };
  }
  if (encoding !== "utf-8") {
    const isBom = encoding === "utf-8-bom";
    report.add("warning", FILE_START, {
      rule: isBom ? "input/byte-order-mark" : "input/utf-16",
      message: `The file ${isBom ? "starts with a byte order mark" : "is UTF-16"}. It was read, but some hosts will not find its frontmatter.`,
      hint: "Save it as UTF-8 without a BOM.",
    });
  }
  const usable = isShortEnough(lines, report) && isShallowEnough(lines, report);
  return {
    lines,
    usable,
    isAsSaved:
      encoding === "utf-8" && !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(CARRIAGE_RETURN),
  };
}

function isShortEnough(lines: Lines, report: FileReport): boolean {
  const refuse = (offset: number, limit: number, what: string): false => {
    report.add("error", positionAt(lines.text, offset), {
      rule: "input/too-large",
      message: `The file passes the limit of ${formatNumber(limit)} ${what} here.`,
      hint: SPLIT_OR_EXCLUDE,
    });
    return false;
  };
  if (lines.count > LIMITS.lines) return refuse(lines.offset(LIMITS.lines + 1), LIMITS.lines, "lines");
  if (lines.count <= LIMITS.headings) return true;
  let headings = 0;
  for (const [start, end] of outsideFences(lines.text)) {
    for (const { index } of lines.text.slice(start, end).matchAll(HEADING)) {
      if (++headings > LIMITS.headings) return refuse(start + index, LIMITS.headings, "headings");
    }
  }
  return true;
}

function isShallowEnough(lines: Lines, report: FileReport): boolean {
  const tooDeep = findTooDeep(lines);
  if (!tooDeep) return true;
  report.add("error", positionAt(lines.text, tooDeep.offset), {
    rule: "input/too-deep",
    message: `${tooDeep.what} nest more than ${LIMITS.nesting} deep here.`,
    hint: "Flatten them, or name the file under `exclude` in skillpress.yaml.",
  });
  return false;
}
