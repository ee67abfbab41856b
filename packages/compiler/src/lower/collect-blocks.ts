import type { LineRange } from "@skillpress/model/atom";
import { unclosedFence } from "@skillpress/model/markdown/fences";
import { Lines } from "@skillpress/model/markdown/lines";
import { slug as githubSlug } from "github-slugger";
import type { Heading, List, Nodes, Root, RootContent } from "mdast";
import type { Transformer } from "unified";
import type { VFile } from "vfile";
import { firstLine, lastLine, walkTree } from "../parse/walk-tree.ts";
import type { Block, ListItem } from "./block.ts";
import { proseOf, proseOfHtml, renderedText } from "./prose.ts";

/** Any heading, including one inside a list or quote. */
export interface HeadingEntry {
  node: Heading;
  line: number;
  slug: string;
}

declare module "vfile" {
  interface DataMap {
    lines: Lines;
    blocks: Block[];
    headings: HeadingEntry[];
  }
}

export function linesOf(file: VFile): Lines {
  return file.data.lines ?? new Lines(String(file));
}

/** A unified plugin that records the file's top-level blocks and all its headings. */
export function collectBlocks(): Transformer<Root> {
  return (tree, file) => {
    const lines = linesOf(file);
    const slugFor = headingSlugs();
    const headings: HeadingEntry[] = [];
    const addHeadings = (node: Nodes): boolean => {
      const { type } = node;
      if (type === "heading") headings.push({ node, line: firstLine(node), slug: slugFor(renderedText(node)) });
      return type === "list" || type === "listItem" || type === "blockquote" || type === "footnoteDefinition";
    };
    file.data.blocks = tree.children.map((node) => {
      if (addHeadings(node)) walkTree(node, addHeadings);
      return toBlock(node, lines, headings);
    });
    file.data.headings = headings;
  };
}

/** GitHub's slugs for one file's headings, in order. Its pattern is slow, and for ASCII comes down to this one. */
function headingSlugs(): (text: string) => string {
  const repeats = new Map<string, number>();
  return (text) => {
    const plain = /[^ -~]/.test(text)
      ? githubSlug(text)
      : text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-");
    let slug = plain;
    while (repeats.has(slug)) {
      repeats.set(plain, (repeats.get(plain) as number) + 1);
      slug = `${plain}-${repeats.get(plain)}`;
    }
    repeats.set(slug, 0);
    return slug;
  };
}

function rangeOf(node: Nodes, lines: Lines): LineRange {
  return lines.trim([firstLine(node), lastLine(node)]);
}

function toBlock(node: RootContent, lines: Lines, headingsSoFar: readonly HeadingEntry[]): Block {
  const range = rangeOf(node, lines);
  const source = lines.slice(range);
  switch (node.type) {
    case "heading": {
      const { slug } = headingsSoFar.at(-1) as HeadingEntry;
      return { type: "heading", lines: range, source, depth: node.depth, slug, prose: proseOf(node) };
    }
    case "list":
      return { type: "list", lines: range, source, ordered: node.ordered === true, items: itemsOf(node, lines) };
    case "code":
      return {
        type: "code",
        lines: range,
        source,
        language: node.lang ?? "",
        code: node.value.trimEnd(),
        openFence: unclosedFence(source),
      };
    case "table":
      return { type: "table", lines: range, source, rows: node.children.map((row) => row.children.map(proseOf)) };
    case "paragraph":
      return { type: "paragraph", lines: range, source, prose: proseOf(node) };
    case "blockquote":
      return { type: "quote", lines: range, source, prose: proseOf(node) };
    case "html":
      return { type: "html", lines: range, source, prose: proseOfHtml(node.value) };
    default:
      return { type: "other", lines: range, source, prose: "" };
  }
}

function itemsOf(list: List, lines: Lines): ListItem[] {
  return list.children.map((item) => {
    const lead = item.children[0]?.type === "paragraph" ? item.children[0] : undefined;
    const range = rangeOf(item, lines);
    const hasMore = item.children.length > (lead ? 1 : 0);
    return {
      lines: range,
      source: lines.slice(range),
      prose: lead ? proseOf(lead) : "",
      hasMore,
      items: hasMore ? item.children.flatMap((child) => (child.type === "list" ? itemsOf(child, lines) : [])) : [],
    };
  });
}
