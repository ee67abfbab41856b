import { isRecord } from "@skillpress/model/collections";
import { Cursors } from "./cursor.ts";
import { fits, MAX_SIZE, mostThatPass, shortenToFit } from "./size.ts";

/**
 * An answer as JSON. One that is too large comes in pages of the same shape, over which its lists run on, warnings
 * first. A page that is not the last has `next_cursor`, and a warning that says how to use it.
 */
export function jsonPage<Answer extends { warnings: string[] }>(answer: Answer, cursor?: string): string {
  const whole = JSON.stringify(answer);
  const cursors = new Cursors(whole);
  const start = cursors.read(cursor);
  if (fits(whole)) return whole;

  const lists = [...new Set([answer.warnings, ...listsIn(answer)])];
  const entries = lists.flatMap((list) => list.map((value) => ({ list, value })));
  const pageOf = (taken: typeof entries): string => {
    const end = start + taken.length;
    const partOf = (list: unknown[]): unknown[] =>
      taken.filter((entry) => entry.list === list).map(({ value }) => value);
    const page = mapLists(answer, partOf) as Answer;
    if (end >= entries.length) return JSON.stringify(page);
    const warning = `Not the end: the lists go on, maybe with atoms that these need. ${cursors.howToContinue(end)}`;
    return JSON.stringify({ ...page, warnings: [...page.warnings, warning], next_cursor: cursors.write(end) });
  };
  const rest = entries.slice(start, start + MAX_SIZE);
  const count = mostThatPass(rest.length, (length) => fits(pageOf(rest.slice(0, length))));
  if (count > 0) return pageOf(rest.slice(0, count));
  return pageOf(rest.slice(0, 1).map(({ list, value }) => ({ list, value: shortenToFit(value, MAX_SIZE / 2) })));
}

function listsIn(value: unknown): unknown[][] {
  if (Array.isArray(value)) return [value];
  return isRecord(value) ? Object.values(value).flatMap(listsIn) : [];
}

function mapLists(value: unknown, map: (list: unknown[]) => unknown[]): unknown {
  if (Array.isArray(value)) return map(value);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, mapLists(field, map)]));
}
