import { oneLine } from "@skillpress/model/text";
import type { Block, CodeBlock, HeadingBlock, ListBlock, TableBlock } from "../lower/block.ts";
import { codeTopics, headingLabel, isBoldLabel, isNoise, itemLabel, itemSentence, proseOf } from "./blocks.ts";
import {
  closeEnumeration,
  closeSentence,
  fingerprint,
  isChinese,
  isLeadIn,
  joinSentences,
  splitSentences,
  trimPunctuation,
} from "./sentences.ts";

const BLOCKS_READ = 12;
const ITEMS_NAMED = 12;
const FILLER =
  /^(?:you are (?:an?|the) |you're an? |你是|ты —|announce at start|this (?:file|document) contains|\$ARGUMENTS|(?:see|refer to) \S+$)/i;
const EMPTY_LEAD_IN = /^(?:(?:for )?examples?|usage|e\.g|here(?:'s| is| are)\b.*|示例|例如|пример)$/i;

/** What some blocks say, on one line that has yet to be shortened. Empty when they say nothing. */
export function gistOf(allBlocks: readonly Block[], title: string): string {
  const blocks = allBlocks.filter((block) => block.type === "heading" || !isNoise(block));
  const headings = topHeadings(blocks);
  const [first] = blocks;
  // Parallel sub-headings describe the whole better than the first one's text does.
  const opensWithPart = first?.type === "heading" && headings.length > 1 && !OVERVIEW.test(headingLabel(first.prose));
  if (opensWithPart) return enumerate(headings.map((heading) => headingLabel(heading.prose)));

  let fallback = "";
  for (const [index, block] of blocks.slice(0, BLOCKS_READ).entries()) {
    if (block.type === "heading") {
      if (index > 0 && headings.length > 1 && !OVERVIEW.test(headingLabel(block.prose))) break;
      continue;
    }
    if (block.type === "code") {
      fallback ||= describeCode(blocks.filter((other) => other.type === "code"));
      continue;
    }
    if (block.type === "list" || block.type === "table") return describeItems(block);
    if (isBoldLabel(block)) {
      const labels = blocks.filter(isBoldLabel).map((label) => headingLabel(proseOf(label)));
      if (new Set(labels).size > 2) return enumerate(labels);
    }
    const gist = describeText(block, blocks[index + 1], title);
    if (gist) return gist;
    if (FILLER.test(block.prose)) fallback ||= splitSentences(block.prose.slice(0, 2000))[0] ?? "";
  }
  if (headings.length > 1 || (!fallback && headings.length > 0)) {
    return enumerate(headings.map((heading) => headingLabel(heading.prose)));
  }
  return fallback;
}

const OVERVIEW =
  /^(?:overview|introduction|summary|purpose|about|abstract|goal|description|context|概述|简介|概览|目标|обзор|введение|назначение)$/i;

/** The shallowest headings that divide the blocks: a lone one gives way to those beneath it. */
export function topHeadings(blocks: readonly Block[]): HeadingBlock[] {
  const headings = blocks.filter((block): block is HeadingBlock => block.type === "heading" && !isNoise(block));
  for (let depth = 1; depth <= 6; depth++) {
    const shallow = headings.filter((heading) => heading.depth <= depth);
    if (shallow.length > 1) return shallow;
  }
  return headings;
}

function describeText(block: Block, next: Block | undefined, title: string): string {
  const sentences = splitSentences(
    proseOf(block)
      .slice(0, 2000)
      .replace(/^\[!\w+\] /, ""),
  ).filter((sentence) => !FILLER.test(sentence) && fingerprint(sentence) !== fingerprint(title));
  const last = sentences.at(-1);
  if (last === undefined) return "";
  if (!isLeadIn(last) && !isBoldLabel(block)) return closeSentence(joinSentences(sentences));

  const leadIn = trimPunctuation(last);
  const before = sentences.slice(0, -1);
  if (next?.type === "list" || next?.type === "table") {
    return joinSentences([...before, `${leadIn}${isChinese(leadIn) ? "：" : ": "}${describeItems(next)}`]);
  }
  if (before.length > 0) return joinSentences(before);
  if (EMPTY_LEAD_IN.test(leadIn)) return "";
  if (next?.type === "code") {
    const code = next.code.trim();
    if (code.length < 100 && !/[\n`]/.test(code)) return `${leadIn}: \`${oneLine(code)}\`.`;
    return leadIn.length < 30 ? `${leadIn}: ${describeCode([next])}` : closeSentence(leadIn);
  }
  return next && next.type !== "heading" ? `${leadIn}: ${proseOf(next).slice(0, 2000)}` : closeSentence(leadIn);
}

function describeItems(block: ListBlock | TableBlock): string {
  if (block.type === "list") {
    const items = block.items.slice(0, ITEMS_NAMED + 1);
    return enumerate(items.map(items.length > 2 ? itemLabel : itemSentence));
  }
  const [header = [], ...rows] = block.rows.slice(0, ITEMS_NAMED + 2);
  // A column of row numbers names nothing.
  const column = rows.every((row) => !/\p{L}/u.test(row[0] ?? "")) && header.length > 1 ? 1 : 0;
  const names = enumerate(rows.map((row) => trimPunctuation(row[column] ?? "")));
  const facets = header
    .slice(column + 1)
    .filter(Boolean)
    .join(" / ");
  return facets && facets.length < 40 && names && !isChinese(facets)
    ? `${facets} for ${names}`
    : names || enumerate(header);
}

export function describeCode(blocks: readonly CodeBlock[]): string {
  const [first] = blocks;
  if (!first) return "";
  const topics = blocks.slice(0, BLOCKS_READ).map(codeTopics);
  const verb = topics.find(({ names }) => names.length > 0)?.verb;
  const language = oneLine(first.language).replaceAll("`", "");
  const noun = /^(?:markdown|md)$/.test(language) ? "Markdown template" : `${language} example`.trim();
  if (verb) return `${noun} ${verb} ${enumerate(topics.flatMap((topic) => (topic.verb === verb ? topic.names : [])))}`;
  const opening = /^.*\p{L}{2}.*$/mu.exec(first.code.slice(0, 300))?.[0] ?? "";
  const line = oneLine(opening.replaceAll("`", ""));
  return line && line.length <= 80 ? `${noun} starting \`${line}\`.` : `${noun}.`;
}

function enumerate(allNames: readonly string[]): string {
  const names = [...new Set(allNames)].filter(Boolean);
  if (names.length === 0) return "";
  const named = names.slice(0, ITEMS_NAMED);
  const hasCommas = named.some((name) => /[,，、]/.test(name));
  const separators = isChinese(named.join("")) ? ["、", "；"] : [", ", "; "];
  const text = named.join(separators[hasCommas ? 1 : 0]);
  return names.length > named.length ? closeEnumeration(text) : closeSentence(text);
}
