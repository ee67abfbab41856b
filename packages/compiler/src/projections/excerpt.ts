import type { LineRange } from "@skillpress/model/atom";
import type { Form } from "./abridge.ts";
import type { Passage } from "./passages.ts";
import { GIVES_EXCEPTIONS } from "./wording.ts";

/** A heading with nothing under it shown, and the lines that it spans. */
export interface MissingPart {
  heading: Passage;
  lines: LineRange;
  warns: boolean;
}

/** A run of passages that are not shown. */
interface Cut {
  first: Passage;
  lastLine: number;
  warns: boolean;
}

export interface Excerpt {
  paragraphs: string[];
  missing: MissingPart[];
}

/**
 * The shown passages in reading order. Whatever lies before, between or after them is marked in its place, with its
 * lines. Parts that are left out whole are also listed.
 */
export function renderExcerpt(passages: readonly Passage[], shown: ReadonlyMap<Passage, Form>): Excerpt {
  const paragraphs: string[] = [];
  const missing: MissingPart[] = [];
  let cut: Cut | undefined;
  let previous: Passage | undefined;
  const markCut = (next?: Passage): void => {
    const rest = previous && shown.get(previous)?.rest;
    if (cut) {
      const mark = markOf(cut, previous, rest);
      // Rows after a gap stay in their table.
      if (next?.type === "row") paragraphs.push(`${paragraphs.pop()}\n| ${mark} |`);
      else {
        paragraphs.push(mark);
        previous = undefined;
      }
      cut = undefined;
    } else if (previous && rest !== undefined) {
      const lines = formatLines([rest, previous.lines[1]]);
      const withLines = (_: string, said?: string): string => `[… ${lines}${said ? `,${said}` : ""}]`;
      paragraphs.push((paragraphs.pop() as string).replace(/\[…( conditions follow)?\](?=(?:\n.*)?$)/, withLines));
    }
  };
  for (let passage = passages[0]; passage; passage = passage.next) {
    const text = shown.get(passage)?.text;
    if (text !== undefined) {
      markCut(passage);
      const continues = previous?.block === passage.block && passage.type !== "text";
      paragraphs.push(continues ? `${paragraphs.pop()}\n${text}` : text);
      previous = passage;
      continue;
    }
    const { heading, lines, warns } = passage;
    cut ??= { first: passage, lastLine: 0, warns };
    cut.lastLine = lines[1];
    cut.warns ||= warns;
    if (heading && !shown.has(heading)) {
      const part = missing[missing.length - 1] as MissingPart;
      part.lines[1] = lines[1];
      part.warns ||= warns;
    } else if (passage.type === "heading")
      missing.push({ heading: passage, lines: [lines[0], lines[1]], warns: false });
  }
  markCut();
  return { paragraphs, missing };
}

/** `rest` is where the passage before the cut stops, if it is not shown whole. */
function markOf({ first, lastLine, warns }: Cut, previous: Passage | undefined, rest: number | undefined): string {
  const more = first.block === previous?.block ? `more ${first.type}s ` : "";
  const isLimited = previous && rest === undefined && first.type === "text" && GIVES_EXCEPTIONS.test(first.prose);
  const note = warns ? ", with a warning" : isLimited ? ", with conditions" : "";
  return `[… ${more}${formatLines([rest ?? first.lines[0], lastLine])}${note}]`;
}

export function formatLines(lines: LineRange): string {
  return lines[0] === lines[1] ? `L${lines[0]}` : `L${lines[0]}-L${lines[1]}`;
}
