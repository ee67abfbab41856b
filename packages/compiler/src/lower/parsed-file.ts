import type { LineRange } from "@skillpress/model/atom";
import { FILE_START, type FileReport } from "@skillpress/model/diagnostic";
import { errorMessage } from "@skillpress/model/error";
import type { Lines } from "@skillpress/model/markdown/lines";
import type { Root } from "mdast";
import { VFile } from "vfile";
import type { Frontmatter } from "../parse/frontmatter.ts";
import type { Marker } from "../parse/markers.ts";
import { parseBody } from "../parse/parse-body.ts";
import type { MarkdownProcessor } from "../parse/processor.ts";
import { findAnchors } from "./anchors.ts";
import type { Block } from "./block.ts";
import { collectBlocks, type HeadingEntry } from "./collect-blocks.ts";
import { collectCitations, type Definitions } from "./collect-citations.ts";
import { type LocatedCard, readCards } from "./read-cards.ts";
import type { Citation } from "./unit.ts";
import type { Located } from "./values.ts";

/** Our unified plugins. They run before a user's, which therefore cannot change what they record. */
export const TREE_READERS = [collectBlocks, collectCitations];

/** A Markdown file, and what was found in it. */
export interface ParsedFile {
  path: string;
  lines: Lines;
  frontmatter?: Frontmatter;
  /** The frontmatter's values; empty without any. */
  header: Located;
  tree: Root;
  blocks: Block[];
  headings: HeadingEntry[];
  markers: Marker[];
  cards: LocatedCard[];
  anchors: Map<string, LineRange>;
  citations: Citation[];
  definitions: Definitions;
}

export function headerOf(frontmatter: Frontmatter | undefined): Located {
  return { value: frontmatter?.data ?? {}, at: frontmatter?.locate ?? (() => FILE_START) };
}

export async function parseFile(
  processor: MarkdownProcessor,
  lines: Lines,
  frontmatter: Frontmatter | undefined,
  report: FileReport,
): Promise<ParsedFile> {
  const header = headerOf(frontmatter);
  const cards = readCards(header);
  const named = new Set(cards.map(({ card }) => card.anchor));
  const { tree, markers } = parseBody(processor, lines, frontmatter?.range, named, report);
  const file = new VFile({ path: report.file, value: lines.text, data: { frontmatter: frontmatter?.data, lines } });
  await runPlugins(processor, tree, file, report);

  const {
    blocks = [],
    headings = [],
    citations = [],
    htmlAnchors = [],
    definitions = { byLabel: new Map(), uses: [] },
  } = file.data;
  const markerLines = new Set(markers.map(({ line }) => line));
  return {
    path: report.file,
    lines,
    frontmatter,
    header,
    tree,
    blocks,
    headings,
    markers,
    cards,
    anchors: findAnchors(lines, headings, markers, htmlAnchors),
    citations: citations.filter(({ line }) => !markerLines.has(line)),
    definitions,
  };
}

async function runPlugins(processor: MarkdownProcessor, tree: Root, file: VFile, report: FileReport): Promise<void> {
  try {
    await processor.run(tree, file);
  } catch (error) {
    // Without blocks, the failure is in a plugin of ours. `file.fail` has left its own message.
    if (!file.data.definitions) throw error;
    if (!file.messages.some((message) => message === error))
      file.message(errorMessage(error), { ruleId: "failed" }).fatal = true;
  }
  for (const { fatal, line = 1, column = 1, reason, ruleId, note } of file.messages) {
    const severity = fatal ? "error" : fatal === false ? "warning" : "note";
    report.add(
      severity,
      { line, column },
      { rule: `plugin/${ruleId ?? "message"}`, message: reason, hint: note ?? undefined },
    );
  }
}
