import {
  type Block,
  type Citation,
  findAnchors,
  type HeadingBlock,
  type ListItem,
  type MarkdownProcessor,
  parseBody,
  readFrontmatter,
  readText,
} from "@skillpress/compiler/markdown";
import type { LineRange } from "@skillpress/model/atom";
import { decodeText } from "@skillpress/model/decode";
import { type Diagnostic, FileReport, type Position } from "@skillpress/model/diagnostic";
import { Lines } from "@skillpress/model/markdown/lines";
import type { Root } from "mdast";
import { VFile } from "vfile";
import { findSignature } from "./signature.ts";

/** A Markdown file, parsed up to its signature. */
export interface Document {
  path: string;
  lines: Lines;
  /** The last line above the signature, or of the file. */
  bodyEnd: number;
  signatureLine?: number;
  tree: Root;
  blocks: Block[];
  citations: Citation[];
  anchors: Map<string, LineRange>;
  /** Why the file is not good text. A stray byte spoils only itself; after any other fault nothing is parsed. */
  fault?: Diagnostic;
  isParsed: boolean;
}

export interface Section {
  heading: HeadingBlock;
  at: Position;
  blocks: Block[];
}

export function readDocument(path: string, bytes: Uint8Array, processor: MarkdownProcessor): Document {
  const report = new FileReport(path);
  let { lines, usable } = readText(bytes, report);
  if (
    report.diagnostics.some(({ rule }) => rule === "input/invalid-encoding") &&
    !lines.text.slice(0, 4).includes("\0")
  )
    ({ lines, usable } = readText(Buffer.from(decodeText(bytes).text), report));
  const fault = report.diagnostics.findLast(({ severity }) => severity === "error");

  const signatureLine = findSignature(lines);
  const bodyEnd = (signatureLine ?? lines.count + 1) - 1;
  const body = new Lines(usable ? lines.text.slice(0, lines.offset(bodyEnd + 1)) : "");
  const frontmatter = readFrontmatter(body, { expected: false, severity: "warning", consequence: "" }, report);
  const range = frontmatter === "unreadable" ? undefined : frontmatter?.range;
  const { tree, markers } = parseBody(processor, body, range, new Set(), report);
  const file = new VFile({ path, value: body.text });
  processor.runSync(tree, file);
  const { blocks = [], headings = [], citations = [], htmlAnchors = [] } = file.data;
  const anchors = findAnchors(body, headings, markers, htmlAnchors);
  return { path, lines, bodyEnd, signatureLine, tree, blocks, citations, anchors, fault, isParsed: usable };
}

export function startOf({ lines: [line] }: { lines: LineRange }): Position {
  return { line, column: 1 };
}

export function headingsOf({ blocks }: Pick<Document, "blocks">): HeadingBlock[] {
  return blocks.filter((block) => block.type === "heading");
}

/** Each heading of level 2, with the blocks up to the next. */
export function sectionsOf(blocks: readonly Block[]): Section[] {
  const sections: Section[] = [];
  for (const block of blocks) {
    if (block.type === "heading" && block.depth === 2)
      sections.push({ heading: block, at: startOf(block), blocks: [] });
    else sections.at(-1)?.blocks.push(block);
  }
  return sections;
}

export function itemsOf({ blocks }: Pick<Section, "blocks">): ListItem[] {
  return blocks.flatMap((block) => (block.type === "list" ? block.items : []));
}

export interface Field {
  label: string;
  value: string;
  at: Position;
}

/** A section's `Label: value` lines, whether they are list items or rows of a table. */
export function fieldsOf(section: Section): Field[] {
  const rows = section.blocks.flatMap((block) =>
    block.type === "table" ? block.rows.map((cells) => ({ lines: block.lines, prose: cells.join(": ") })) : [],
  );
  return [...itemsOf(section), ...rows].flatMap((item) => {
    const [, label, value = ""] = /^([^:：]+)[:：](.*)$/.exec(item.prose.replaceAll("`", "")) ?? [];
    return label ? { label: label.trim(), value: value.trim(), at: startOf(item) } : [];
  });
}
