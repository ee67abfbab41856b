import type { LineRange } from "@skillpress/model/atom";

/** A piece of a Markdown file, cut from the source by whole lines. */
export interface Slice {
  lines: LineRange;
  /** Verbatim, without the last line end. */
  source: string;
}

/** The words of a node on one line: no emphasis, link targets, images or markers; code keeps its backticks. */
interface Worded {
  prose: string;
}

export interface HeadingBlock extends Slice, Worded {
  type: "heading";
  depth: number;
  /** GitHub's slug. */
  slug: string;
}

export interface ListItem extends Slice, Worded {
  /** Whether the item holds more than its first paragraph, which is all that `prose` covers. */
  hasMore: boolean;
  /** The items of lists directly inside this one. */
  items: ListItem[];
}

export interface ListBlock extends Slice {
  type: "list";
  ordered: boolean;
  items: ListItem[];
}

export interface CodeBlock extends Slice {
  type: "code";
  language: string;
  code: string;
  /** The fence that the block opens with and never closes. */
  openFence?: string;
}

export interface TableBlock extends Slice {
  type: "table";
  /** The words of each cell, header row first. */
  rows: string[][];
}

export interface TextBlock extends Slice, Worded {
  /** For `html`, `prose` is the text outside tags and comments. `other` (rules, definitions) has none. */
  type: "paragraph" | "quote" | "html" | "other";
}

/** A top-level node of the tree, with what later stages need from it. mdast stops here. */
export type Block = HeadingBlock | ListBlock | CodeBlock | TableBlock | TextBlock;
