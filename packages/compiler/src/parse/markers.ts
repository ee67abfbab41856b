import type { Lines } from "@skillpress/model/markdown/lines";
import type { Code, Root } from "mdast";
import { firstLine, lastLine, walkTree } from "./walk-tree.ts";

/** A whole line `[ref: #anchor]`, outside code. */
export interface Marker {
  anchor: string;
  line: number;
  /** The line of the heading directly above it, or else its own. */
  sectionLine: number;
  /** Set when CommonMark takes the marker for code: the line of the nested fence that is to blame. */
  hiddenByFence?: number;
}

const MARKER = /^\[ref: #([^\s\]]+)\][ \t]*$/;

/**
 * The frontmatter protocol finds code by toggling at each line that starts with three backticks, so its authors nest
 * fences of one length. CommonMark closes the outer fence early and takes its true end for the start of more code.
 * A marker in that phantom block counts if a card names it. One in a true example never does.
 */
export function findMarkers(lines: Lines, tree: Root, bodyLine: number, named: ReadonlySet<string>): Marker[] {
  if (!lines.text.includes("\n[ref: #") && !lines.text.startsWith("[ref: #")) return [];
  const codeBlocks: Code[] = [];
  walkTree(tree, (node) => {
    if (node.type === "code") codeBlocks.push(node);
    return node.type !== "paragraph" && node.type !== "table";
  });

  const markers: Marker[] = [];
  let toggledInside = false;
  let nestedFence: number | undefined;
  let next = 0;
  for (let line = bodyLine; line <= lines.count; line++) {
    const text = lines.at(line);
    while (next < codeBlocks.length && lastLine(codeBlocks[next] as Code) < line) next++;
    const block = codeBlocks[next];
    const opening = block && firstLine(block) < line ? lines.at(firstLine(block)) : undefined;
    if (text.startsWith("```")) {
      toggledInside = !toggledInside;
      if (opening !== undefined && /^```[^`\s]/.test(opening) && /^```\s*[^`\s]/.test(text)) nestedFence = line;
    }
    const anchor = MARKER.exec(text)?.[1];
    if (anchor === undefined) continue;
    const marker = { anchor, line, sectionLine: sectionLineOf(lines, line, bodyLine) };
    if (opening === undefined) markers.push(marker);
    else if (!toggledInside && nestedFence !== undefined && opening.trim() === "```" && named.has(anchor)) {
      markers.push({ ...marker, hiddenByFence: nestedFence });
    }
  }
  const plain = new Set(markers.filter(({ hiddenByFence }) => !hiddenByFence).map(({ anchor }) => anchor));
  return markers.filter(({ anchor, hiddenByFence }) => !hiddenByFence || !plain.has(anchor));
}

function sectionLineOf(lines: Lines, markerLine: number, bodyLine: number): number {
  let line = markerLine - 1;
  while (line >= bodyLine && lines.isBlank(line)) line--;
  if (line < bodyLine) return markerLine;
  if (/^ {0,3}#{1,6}(?:[ \t]|$)/.test(lines.at(line))) return line;
  const isUnderline = /^(?:=+|-+)[ \t]*$/.test(lines.at(line)) && line > bodyLine && !lines.isBlank(line - 1);
  return isUnderline ? line - 1 : markerLine;
}
