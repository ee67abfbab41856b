import { decodeText } from "@skillpress/model/decode";
import { FILE_START, type FileReport } from "@skillpress/model/diagnostic";
import { unfence } from "@skillpress/model/markdown/fences";
import { Lines } from "@skillpress/model/markdown/lines";
import { formatNumber } from "@skillpress/model/text";
import { LIMITS } from "../limits.ts";

/** The text of a `.prime` file; empty if it is too large. No host reads these, so a BOM or UTF-16 is no fault. */
export function decodePrime(bytes: Uint8Array, report: FileReport): Lines {
  if (bytes.length > LIMITS.markdownBytes) {
    report.add("error", FILE_START, {
      rule: "input/too-large",
      message: `The file is over the limit of ${formatNumber(LIMITS.markdownBytes)} bytes for a source.`,
      hint: "Split it, or name it under `exclude` in skillpress.yaml.",
    });
    return new Lines("");
  }
  const { text, fault } = decodeText(bytes);
  if (fault) {
    report.add("error", fault, {
      rule: "input/invalid-encoding",
      message: `The file is not UTF-8: ${fault.cause}.`,
      hint: "Save it as UTF-8.",
    });
  }
  // One stray byte leaves the ids readable, which spares an error at everything that names them.
  return new Lines(fault && text.includes("\0") ? "" : /^\s*```/.test(text) ? unfence(text) : text);
}
