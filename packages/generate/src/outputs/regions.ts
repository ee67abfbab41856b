import type { Edit } from "@skillpress/model/apply-edits";
import { type DecodedText, positionAt } from "@skillpress/model/decode";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { outsideFences } from "@skillpress/model/markdown/fences";

const MARKER = /^[ \t]*<!--[ \t]*(BEGIN|END)[ \t]+(\S+?)[ \t]*-->[ \t]*$/gim;

interface Marker {
  begins: boolean;
  name: string;
  start: number;
  end: number;
}

/** The edit that puts `content` between a region's markers, or why there is no safe one. */
export function regionEdit(
  file: string,
  { text, fault }: DecodedText,
  name: string,
  content: string,
): Edit | Diagnostic {
  const pair = `<!-- BEGIN ${name} --> and <!-- END ${name} -->`;
  const refuse = (
    offset: number,
    message: string,
    hint = `Write ${pair} once each, on lines of their own.`,
  ): Diagnostic =>
    diagnostic("error", { file, ...positionAt(text, offset) }, { rule: "template/invalid", message, hint });
  if (fault) return refuse(0, `The file is not UTF-8: ${fault.cause}.`, "Save it as UTF-8.");

  const markers = markersIn(text);
  const [begin, end, extra] = markers.filter((marker) => marker.name === name);
  if (!begin) return refuse(0, `The file has no region "${name}".`);
  if (!begin.begins) return refuse(begin.start, `The region "${name}" ends before it begins.`);
  if (!end || end.begins) return refuse(begin.start, `The region "${name}" never ends.`);
  if (extra) return refuse(extra.start, `The region "${name}" is marked twice.`);
  const inner = markers.find(({ start }) => start > begin.start && start < end.start);
  if (inner)
    return refuse(inner.start, `The region "${name}" would overwrite this marker.`, "Put one region after the other.");

  // Next time, the region must be found where it is now.
  const lines = content === "" || content.endsWith("\n") ? content : `${content}\n`;
  if (markersIn(`${lines}${text.slice(end.start, end.end)}`)[0]?.start !== lines.length) {
    return refuse(
      begin.start,
      `What was made for the region "${name}" holds a marker, or an open code fence.`,
      "Take that out of its template, or of the files that it lists.",
    );
  }
  return { start: begin.end + 1, end: end.start, text: lines };
}

/** What a region holds now, with its markers. */
export function regionText(text: string, name: string): string {
  const [begin, end] = markersIn(text).filter((marker) => marker.name === name);
  return begin && end ? text.slice(begin.start, end.end) : "";
}

/** Not those in code, which are examples. */
function markersIn(text: string): Marker[] {
  return outsideFences(text).flatMap(([from, to]) =>
    [...text.slice(from, to).matchAll(MARKER)].map(({ 0: line, 1: word = "", 2: name = "", index }) => ({
      begins: word.toUpperCase() === "BEGIN",
      name,
      start: from + index,
      end: from + index + line.length,
    })),
  );
}
