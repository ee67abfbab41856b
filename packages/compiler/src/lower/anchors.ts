import type { LineRange } from "@skillpress/model/atom";
import type { Lines } from "@skillpress/model/markdown/lines";
import type { Marker } from "../parse/markers.ts";
import type { HeadingEntry } from "./collect-blocks.ts";
import { renderedText } from "./prose.ts";

/** Everything that `path#anchor` can address, with its lines. On a clash a marker wins, then a heading. */
export function findAnchors(
  lines: Lines,
  headings: readonly HeadingEntry[],
  markers: readonly Marker[],
  htmlAnchors: readonly { anchor: string; line: number }[],
): Map<string, LineRange> {
  const anchors = new Map<string, LineRange>();
  const add = (anchor: string | undefined, range: LineRange): void => {
    if (anchor && !anchors.has(anchor)) anchors.set(anchor, lines.trim(range));
  };
  markers.forEach(({ anchor, sectionLine }, index) => {
    add(anchor, [sectionLine, (markers[index + 1]?.sectionLine ?? lines.count + 1) - 1]);
  });
  const extents = headingExtents(headings, lines.count);
  headings.forEach(({ slug, node }, index) => {
    add(slug, extents[index] as LineRange);
    const written = /\{#([^\s}]+)\}$|\[ref: #([^\s\]]+)\]$/.exec(renderedText(node));
    if (written) add(written[1] ?? written[2], extents[index] as LineRange);
  });
  let next = 0;
  for (const { anchor, line } of htmlAnchors) {
    while ((headings[next]?.line ?? Infinity) < line) next++;
    const heading = headings[next];
    // An anchor tag on or just above a heading stands for that heading.
    if (heading && heading.line - line <= 2) add(anchor, [line, extents[next]?.[1] ?? line]);
    else add(anchor, [line, (heading?.line ?? lines.count + 1) - 1]);
  }
  return anchors;
}

/** Each heading's lines, up to the next heading that is no deeper. */
export function headingExtents(headings: readonly HeadingEntry[], lastLine: number): LineRange[] {
  const open: { depth: number; range: LineRange }[] = [];
  return headings.map(({ node: { depth }, line }) => {
    for (let top = open.at(-1); top && top.depth >= depth; top = open.at(-1)) {
      top.range[1] = Math.max(top.range[0], line - 1);
      open.pop();
    }
    const range: LineRange = [line, lastLine];
    open.push({ depth, range });
    return range;
  });
}
