import { joinSentences, splitSentences } from "@skillpress/model/markdown/sentences";
import { oneLine } from "@skillpress/model/text";
import type { Block, HeadingBlock, ListBlock, TableBlock } from "../lower/block.ts";
import { headingLabel, isBoldLabel, isFiller, isNoise, itemLabel, itemSentence, proseOf } from "./blocks.ts";
import { describeCode } from "./code.ts";
import { closeSentence, enumerate, ITEMS_NAMED, isChinese, isLeadIn, repeats, trimPunctuation } from "./sentences.ts";

const BLOCKS_READ = 12;
const CHARACTERS_READ = 2000;
/** A gist shorter than this is topped up from the blocks that follow. */
const SCANT = 60;
const OVERVIEW =
  /^(?:overview|introduction|summary|purpose|about|abstract|goal|description|context|概述|简介|概览|目标|обзор|введение|назначение)$/i;
const EMPTY_LEAD_IN = /^(?:(?:for )?examples?|usage|e\.g|here(?:'s| is| are)\b.*|示例|例如|пример)$/i;
const SERIAL = /^(?:pattern|template|example|step|phase|示例|步骤|шаг) ?\d{1,2}[:：.] ?(?=.)/i;

/** What some blocks say, on one line that has yet to be shortened. Empty when they say nothing. */
export function gistOf(allBlocks: readonly Block[], title: string): string {
  const blocks = allBlocks.filter((block) => !isNoise(block));
  const headings = topHeadings(blocks);
  const said: string[] = [];
  let filler = "";
  let fromCode = "";
  for (let index = 0; index < BLOCKS_READ && said.join("").length < SCANT; index++) {
    const block = blocks[index];
    if (!block) break;
    if (block.type === "heading") {
      // Parallel parts are described better by their names than by the text of the first.
      if (headings.length > 1 && headings.includes(block) && !OVERVIEW.test(headingLabel(block.prose))) break;
    } else if (block.type === "code") fromCode ||= describeCode(blocks.filter((other) => other.type === "code"));
    else if (block.type === "list" || block.type === "table") return joinSentences([...said, describeItems(block)]);
    else if (isBoldLabel(block) && new Set(blocks.filter(isBoldLabel).map(proseOf)).size > 2) {
      return joinSentences([...said, nameParts(blocks.filter(isBoldLabel))]);
    } else {
      const gist = describeText(block, blocks[index + 1], title);
      if (gist && (isLeadIn(block.prose) || isBoldLabel(block))) return joinSentences([...said, gist]);
      if (gist) said.push(gist);
      else if (isFiller(block.prose)) filler ||= block.prose.slice(0, CHARACTERS_READ);
    }
  }
  if (said.join("").length >= SCANT) return joinSentences(said);
  const parts = headings.length > 1 ? nameParts(headings) : fromCode;
  const text = said.length > 0 ? joinSentences([...said, asAddition(parts)]) : parts;
  return text || filler || nameParts(headings);
}

/** Words a description of code as a sentence that follows others. Its first line alone is not worth adding. */
function asAddition(text: string): string {
  if (/^(?:\S+ )?(?:example|template) starting/.test(text)) return "";
  return text.replace(/^(?:\S+ )?example\b/, "Example");
}

/** The shallowest headings that divide the blocks: a lone one gives way to those beneath it. */
export function topHeadings(blocks: readonly Block[]): HeadingBlock[] {
  const headings = blocks.filter((block) => block.type === "heading");
  for (let depth = 1; depth <= 6; depth++) {
    const shallow = headings.filter((heading) => heading.depth <= depth);
    if (shallow.length < 2) continue;
    const wrapsRest = shallow.length > 2 && (shallow[0]?.depth ?? depth) < depth;
    return wrapsRest ? shallow.slice(1) : shallow;
  }
  return headings;
}

function nameParts(parts: readonly Block[]): string {
  return enumerate(parts.map((part) => headingLabel(proseOf(part)).replace(SERIAL, "")));
}

function describeText(block: Block, next: Block | undefined, title: string): string {
  const prose = proseOf(block)
    .slice(0, CHARACTERS_READ)
    .replace(/^\[!\w+\] /, "");
  const sentences = splitSentences(prose).filter((sentence) => !isFiller(sentence) && !repeats(sentence, title));
  const last = sentences.at(-1);
  if (last === undefined) return "";
  if (!isLeadIn(last) && !isBoldLabel(block)) return closeSentence(joinSentences(sentences));

  const leadIn = trimPunctuation(last);
  const before = sentences.slice(0, -1);
  const introduce = (text: string): string =>
    joinSentences([...before, leadIn + (isChinese(leadIn) ? "：" : ": ") + text]);
  if (EMPTY_LEAD_IN.test(leadIn)) return joinSentences(before);
  if (next?.type === "list" || next?.type === "table") return introduce(describeItems(next));
  if (before.length > 0) return joinSentences(before);
  if (next?.type === "code") {
    const code = next.code.trim();
    return introduce(code.length < 100 && !/[\n`]/.test(code) ? `\`${oneLine(code)}\`.` : describeCode([next]));
  }
  return next && next.type !== "heading"
    ? introduce(closeSentence(proseOf(next).slice(0, CHARACTERS_READ)))
    : closeSentence(leadIn);
}

/** Up to this many items, their sentences say more than their labels. */
const FEW_ITEMS = 3;

function describeItems(block: ListBlock | TableBlock): string {
  if (block.type === "list") {
    const items = block.items.slice(0, ITEMS_NAMED + 1);
    return enumerate(items.map(items.length > FEW_ITEMS ? itemLabel : itemSentence));
  }
  const [header = [], ...rows] = block.rows.slice(0, ITEMS_NAMED + 2);
  // A column of row numbers names nothing.
  const column = header.length > 1 && rows.every((row) => !/\p{L}/u.test(row[0] ?? "")) ? 1 : 0;
  const names = enumerate(rows.map((row) => headingLabel(row[column] ?? "")));
  const columns = header
    .slice(column, column + 3)
    .filter(Boolean)
    .join(" / ");
  if (!names) return enumerate(header);
  return columns && columns.length < 45 ? `${columns} table: ${names}` : names;
}
