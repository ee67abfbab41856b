import { decodeText } from "@skillpress/model/decode";
import { FILE_START, type FileReport } from "@skillpress/model/diagnostic";
import { formatNumber } from "@skillpress/model/text";
import { LIMITS } from "../limits.ts";
import { Lines } from "./lines.ts";

const CONTAINER = String.raw`(?:[ \t]{0,4}(?:>|(?:[-+*]|\d{1,9}[.)])[ \t]))`;
const TOO_DEEP = new RegExp(
  String.raw`^(?:${CONTAINER}{${LIMITS.nesting + 1}}(?![-* \t]*$)|[ \t]{${LIMITS.nesting * 4}}[ \t]*(?:[-+*]|\d{1,9}[.)])[ \t])`,
  "m",
);

/** Decodes a Markdown file and checks it against the limits. With `usable` false, an error has been reported. */
export function readText(bytes: Uint8Array, report: FileReport): { lines: Lines; usable: boolean } {
  if (bytes.length > LIMITS.markdownBytes) {
    report.add("error", FILE_START, {
      rule: "input/too-large",
      message: `The file is over the limit of ${formatNumber(LIMITS.markdownBytes)} bytes for Markdown.`,
      hint: "Split it, or name it under `exclude` in skillpress.yaml.",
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
  if (encoding !== "utf-8") {
    const isBom = encoding === "utf-8-bom";
    report.add("warning", FILE_START, {
      rule: isBom ? "input/byte-order-mark" : "input/utf-16",
      message: `The file ${isBom ? "starts with a byte order mark" : "is UTF-16"}. It was read, but some hosts will not find its frontmatter.`,
      hint: "Save it as UTF-8 without a BOM.",
    });
  }
  const tooDeep = TOO_DEEP.exec(text);
  if (tooDeep) {
    report.add(
      "error",
      { line: text.slice(0, tooDeep.index).split("\n").length, column: 1 },
      {
        rule: "input/too-deep",
        message: `Quotes or lists nest more than ${LIMITS.nesting} deep here.`,
        hint: "Flatten them, or name the file under `exclude` in skillpress.yaml.",
      },
    );
  }
  return { lines, usable: !tooDeep };
}
