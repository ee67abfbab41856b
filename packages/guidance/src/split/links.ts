import { firstLine, type ParsedFile, walkTree } from "@skillpress/compiler/markdown";
import { destinationsIn, isExternal, readsAs } from "@skillpress/model/markdown/links";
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

export function findLinks({ tree, lines: { text } }: ParsedFile): Link[] {
  const links: Link[] = [];
  walkTree(tree, (node) => {
    if (node.type !== "link" && node.type !== "image" && node.type !== "definition") return true;
    const link = node.url === "" || isExternal(node.url) ? undefined : locate(node, text);
    if (link) links.push(link);
    return true;
  });
  return links.sort((a, b) => a.line - b.line || a.start - b.start);
}

function locate(node: LinkNode | Image | Definition, text: string): Link | undefined {
  const label = node.type === "link" ? node.children.at(-1)?.position?.end : undefined;
  const from = (label ?? node.position?.start)?.offset ?? 0;
  const source = text.slice(from, node.position?.end.offset);
  const candidates = [...destinationsIn(source)].filter(
    ({ syntax }) => syntax === (node.type === "definition" ? "definition" : "inline"),
  );
  const exact = candidates.filter((candidate) => readsAs(candidate, node.url));
  const found = (node.type === "image" ? exact.at(-1) : exact[0]) ?? candidates[0];
  return found && { line: firstLine(node), url: node.url, typed: found.typed, start: from + found.start };
}
