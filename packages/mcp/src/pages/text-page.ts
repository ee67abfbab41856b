import { sum } from "@skillpress/model/collections";
import { formatNumber } from "@skillpress/model/text";
import { breakBefore } from "./breaks.ts";
import { Cursors } from "./cursor.ts";
import { fits, MAX_SIZE, mostThatPass, sizeOf } from "./size.ts";

export interface NamedText {
  name: string;
  text: string;
}

/** What the note at the end of a page leaves for its text. */
const ROOM = MAX_SIZE - 1000;
const MAX_NAME = 200;

/**
 * One block for each text, from the cursor on, as far as a host accepts. Where more is to come, a last block says
 * how to get it. The other blocks of all pages, joined, are exactly the texts.
 */
export function textPage(texts: readonly NamedText[], cursor?: string): string[] {
  const cursors = new Cursors(JSON.stringify(texts));
  const start = cursors.read(cursor);
  const blocks: string[] = [];
  let room = ROOM;
  let offset = 0;
  for (const [index, { name, text }] of texts.entries()) {
    const textStart = offset;
    offset += text.length;
    if (textStart < start && offset <= start) continue;
    const from = Math.max(0, start - textStart);
    const rest = text.slice(from);
    if (fits(rest, room)) {
      blocks.push(rest);
      room -= sizeOf(rest);
      continue;
    }

    // A text is cut only if no page could hold it, and does not start in the last scrap of one.
    const waits = blocks.length > 0 && (room < ROOM / 4 || fits(rest, ROOM));
    const end = waits ? from : endOfPart(text, from, room);
    if (end > from) blocks.push(text.slice(from, end));
    const place = textStart + end;
    const percent = Math.floor((100 * place) / sum(texts, (each) => each.text.length));
    const which = `${name.slice(-MAX_NAME)}${texts.length > 1 ? ` (${index + 1} of ${texts.length})` : ""}`;
    return [
      ...blocks,
      `[Not the end: ${percent}% so far. ${whatIsNext(which, text, end)} ${cursors.howToContinue(place)}]`,
    ];
  }
  return blocks;
}

function endOfPart(text: string, from: number, room: number): number {
  const most = Math.min(text.length - from, Math.floor(2 * room));
  return breakBefore(text, from, from + mostThatPass(most, (length) => fits(text.slice(from, from + length), room)));
}

function whatIsNext(which: string, text: string, end: number): string {
  if (end === 0) return `Next is ${which}.`;
  const left = `${formatNumber(text.length - end)} more characters`;
  return `${which} goes on for ${left}${text[end - 1] === "\n" ? "" : ", from the middle of this line"}.`;
}
