import type { Card, LineRange } from "@skillpress/model/atom";
import { groupBy, isRecord } from "@skillpress/model/collections";
import type { FileReport } from "@skillpress/model/diagnostic";
import { slugify } from "@skillpress/model/ids";
import { shortlist } from "@skillpress/model/shortlist";
import { didYouMean } from "@skillpress/model/suggest";
import { readYamlMapping, type YamlValue } from "../parse/yaml-mapping.ts";
import { headingExtents } from "./anchors.ts";
import type { Block } from "./block.ts";
import { indexAt, type LineTokens } from "./line-tokens.ts";
import type { ParsedFile } from "./parsed-file.ts";
import { type Part, splitSections } from "./split-sections.ts";
import type { Located } from "./values.ts";

export interface Section extends Part {
  lines: LineRange;
  anchor?: string;
  cards: Card[];
  /** What an `<!-- atom: ... -->` comment, or a plugin, says about it. */
  declaration?: Located;
}

const ATOM_COMMENT = /^\s*<!--\s*atom:(.*?)-->/s;

/** A file's sections in source order: those that cards name or comments declare, and those that its size calls for. */
export function findSections(
  file: ParsedFile,
  title: string,
  limit: number,
  counter: LineTokens,
  report: FileReport,
): Section[] {
  const sections = file.cards.length > 0 ? cardSections(file, report) : sizeSections(file, title, limit, counter);
  const byLine = new Map(sections.map((section) => [section.lines[0], section]));
  for (const declared of declaredSections(file, report)) {
    const twin = byLine.get(declared.lines[0]);
    if (!twin) sections.push(declared);
    else Object.assign(twin, twin.cards.length > 0 ? { declaration: declared.declaration } : declared);
  }
  return sections.sort((a, b) => a.lines[0] - b.lines[0]);
}

function rangeOf(blocks: readonly Block[]): LineRange {
  return [blocks[0]?.lines[0] ?? 1, blocks.at(-1)?.lines[1] ?? 1];
}

function sectionAt({ blocks: all }: ParsedFile, lines: LineRange, anchor: string): Section {
  const blocks = all.slice(indexAt(all, lines[0]), indexAt(all, lines[1] + 1));
  const title = (blocks[0]?.type === "heading" && blocks[0].prose) || anchor || "Section";
  return { blocks, lines, anchor, title, slug: slugify(title) || "section", cards: [] };
}

function cardSections(file: ParsedFile, report: FileReport): Section[] {
  return [...groupBy(file.cards, ({ card }) => card.anchor)].flatMap(([anchor, cards]) => {
    const lines = file.anchors.get(anchor);
    if (lines)
      return {
        ...sectionAt(file, lines, anchor),
        slug: slugify(anchor) || "section",
        cards: cards.map(({ card }) => card),
      };
    report.add("warning", cards[0]?.at ?? file.header.at(), {
      rule: "link/missing-anchor",
      message: `The card names "${anchor}", but the file has no such marker outside code, so it makes no section.`,
      hint:
        didYouMean(anchor, shortlist(anchor, file.anchors)) ??
        `Put the line [ref: #${anchor}] under the section's heading.`,
    });
    return [];
  });
}

function sizeSections({ blocks }: ParsedFile, title: string, limit: number, counter: LineTokens): Section[] {
  const tokens = (run: readonly Block[]): number => counter.count(rangeOf(run));
  if (blocks.length === 0 || limit === Infinity || tokens(blocks) <= limit) return [];
  return splitSections(blocks, title, { tokens, limit }).map((part) => ({
    blocks: part.blocks,
    slug: part.slug,
    title: part.title || "Section",
    within: part.within,
    lines: rangeOf(part.blocks),
    anchor: (part.blocks[0]?.type === "heading" && part.blocks[0].slug) || undefined,
    cards: [],
  }));
}

function declaredSections(file: ParsedFile, report: FileReport): Section[] {
  const declarations = new Map<number, Located>();
  for (const { node, line } of file.headings) {
    const annotation = (node.data as { atom?: unknown } | undefined)?.atom;
    if (isRecord(annotation))
      declarations.set(line, { value: annotation as YamlValue, at: () => ({ line, column: 1 }) });
  }
  file.blocks.forEach((block, index) => {
    const declaration = block.type === "html" ? readComment(block, report) : undefined;
    if (!declaration) return;
    const above = file.blocks[index - 1];
    // A marker may stand between the heading and the comment.
    const heading = above?.type === "paragraph" && above.prose === "" ? file.blocks[index - 2] : above;
    if (heading?.type === "heading") declarations.set(heading.lines[0], declaration);
    else {
      report.add(
        "warning",
        { line: block.lines[0], column: 1 },
        {
          rule: "atom/stray-comment",
          message: "This atom comment is under no heading, so it declares nothing.",
          hint: "Move it to the line after the section's heading.",
        },
      );
    }
  });
  if (declarations.size === 0) return [];
  const extents = headingExtents(file.headings, file.lines.count);
  return file.headings.flatMap(({ line, slug }, index) => {
    const declaration = declarations.get(line);
    return declaration ? { ...sectionAt(file, file.lines.trim(extents[index] as LineRange), slug), declaration } : [];
  });
}

function readComment({ source, lines: [line] }: Block, report: FileReport): Located | undefined {
  const yaml = ATOM_COMMENT.exec(source)?.[1];
  if (yaml === undefined) return undefined;
  // Padding keeps the columns of the source.
  const mapping = readYamlMapping(" ".repeat(source.indexOf("atom:") + "atom:".length) + yaml, line);
  if (!("cause" in mapping)) return { value: mapping.data, at: mapping.locate };
  report.add("error", mapping, {
    rule: "atom/invalid-comment",
    message: `The atom comment cannot be read: ${mapping.cause}.`,
    hint: 'Write <!-- atom: {kind: rule, requires: ["@scope/name"]} -->, with ids in quotes.',
  });
  return undefined;
}
