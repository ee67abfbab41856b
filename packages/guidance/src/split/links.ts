import type { ParsedFile } from "@skillpress/compiler/lower/parsed-file";
import { firstLine, walkTree } from "@skillpress/compiler/parse/walk-tree";
import type { Definition, Image, Link as LinkNode } from "mdast";

/** The destination of a local link, image or definition, and where it is typed. */
export interface Link {
  line: number;
  /** With escapes undone. */
  url: string;
  /** As typed, without angle brackets. */
  typed: string;
  start: number;
}

const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:|\/\/|www\.)/i;
/** A destination may be on the next line, and that line may be in a quote. */
const GAP = /[ \t]*(?:\n[ \t>]*)?/y;

export function findLinks({ tree, lines: { text } }: ParsedFile): Link[] {
  const links: Link[] = [];
  walkTree(tree, (node) => {
    if (node.type !== "link" && node.type !== "image" && node.type !== "definition") return true;
    const link = node.url === "" || EXTERNAL.test(node.url) ? undefined : locate(node, text);
    if (link) links.push(link);
    return true;
  });
  return links.sort((a, b) => a.line - b.line || a.start - b.start);
}

/** The parsers give no place for a destination. The text before it may hold `](` too, so each is tried. */
function locate(node: LinkNode | Image | Definition, text: string): Link | undefined {
  const label = node.type === "link" ? node.children.at(-1)?.position?.end : undefined;
  const from = (label ?? node.position?.start)?.offset ?? 0;
  const source = text.slice(from, node.position?.end.offset);
  const candidates = [...source.matchAll(node.type === "definition" ? /\]:/g : /\]\(/g)].map(({ index }) => {
    const { start, typed } = destinationAt(source, index + 2);
    return { line: firstLine(node), url: node.url, typed, start: from + start };
  });
  const exact = candidates.filter(({ typed }) => typed.replace(/\\([!-/:-@[-`{-~])/g, "$1") === node.url);
  return (node.type === "image" ? exact.at(-1) : exact[0]) ?? candidates[0];
}

function destinationAt(source: string, offset: number): { start: number; typed: string } {
  GAP.lastIndex = offset;
  GAP.test(source);
  const isBracketed = source[GAP.lastIndex] === "<";
  const start = GAP.lastIndex + Number(isBracketed);
  let [end, depth] = [start, 0];
  for (; end < source.length; end++) {
    const character = source[end] as string;
    if (character === "\\") end++;
    else if (isBracketed ? character === ">" : character <= " " || (character === ")" && depth-- === 0)) break;
    else if (character === "(") depth++;
  }
  return { start, typed: source.slice(start, end) };
}
