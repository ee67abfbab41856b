import { maskNested, splitSentences } from "@skillpress/model/markdown/sentences";
import { oneLine } from "@skillpress/model/text";
import type { Block, ListItem } from "../lower/block.ts";
import { isLeadIn, trimPunctuation } from "./sentences.ts";

/** The words of a heading or a block of text; nothing for other blocks. */
export function proseOf(block: Block | undefined): string {
  return block && "prose" in block ? block.prose : "";
}

const METADATA =
  /^(?:(?:last[ -])?(?:updated|modified|reviewed)|last[ -](?:verified|checked|tested)|version|date|authors?|owner|status|licen[sc]e|created|source|tags|model|role|see also|related|parent|版本|作者|日期|更新时间|автор|версия|дата)\s?[:：]/i;
const LONGEST_METADATA = 200;
const CONTENTS = /^(?:(?:table of )?contents|toc|index|目录|содержание|оглавление):?$/i;

/** Rules, comments, badges, rows of links, metadata lines and tables of contents. */
export function isNoise(block: Block): boolean {
  switch (block.type) {
    case "code":
    case "table":
      return false;
    case "heading":
      return block.prose === "" || CONTENTS.test(block.prose);
    case "list":
      return block.items.every((item) => item.source.slice(0, 200).includes("](#") || METADATA.test(item.prose));
    default:
      return (
        !(/[a-z]/.test(block.prose) || /\p{L}/u.test(block.prose)) ||
        (block.prose.length < LONGEST_METADATA && METADATA.test(block.prose)) ||
        CONTENTS.test(block.prose) ||
        (block.source.startsWith("[") &&
          block.source.length < 2000 &&
          /^(?:\[!\[|\[[^\]]*\]\([^)]*\)\s*(?:[|·•]|$))/.test(block.source))
      );
  }
}

/** A line such as "Last updated: 2025-03-01". */
export function isDateLine(prose: string): boolean {
  return METADATA.test(prose) && /^[^:：]+[:：] ?(?:\p{L}+ )?[\d ,./年月日-]{4,}$/u.test(prose) && /\d{4}/.test(prose);
}

const MARKER = /^(?:(?:BEGIN|START|END)\b|\S+[-:](?:disable|enable|ignore|start|end)\b)/;
const LICENCE = /^copyright|\bspdx-|licensed under|all rights reserved/i;
const RUN_OF_WORDS = /(?:\p{L}+[,.:;]? ){3}\p{L}|\p{Script=Han}{6}/u;

/** The words of the comments in some HTML that speak to a reader, as markers, licences and tool directives do not. */
export function proseComments(html: string): string[] {
  return html
    .split("<!--")
    .slice(1)
    .map((comment) => oneLine(comment.split("-->", 1)[0] as string))
    .filter((words) => RUN_OF_WORDS.test(words.slice(0, 1000)) && !MARKER.test(words) && !LICENCE.test(words));
}

/** A heading, a line that ends in a colon, or a bold line used as a heading. */
export function introducesNext(block: Block): boolean {
  if (block.type === "heading") return true;
  if (block.type !== "paragraph" && block.type !== "quote") return false;
  return isLeadIn(block.prose) || isBoldLabel(block);
}

export function isBoldLabel(block: Block): boolean {
  return block.type === "paragraph" && /^\*\*[^*\n]{1,80}(?<![.!。！])\*\*:?$/.test(block.source);
}

/** A heading's words without its number or emoji. */
export function headingLabel(prose: string): string {
  if (/^[A-Za-z]/.test(prose)) return trimPunctuation(prose);
  const label = prose.replace(
    /^(?:(?:\p{Extended_Pictographic}|\ufe0f| )+|\d{1,2}(?:\.\d{1,2})*[a-z]?[.)] |\d{1,2}(?:\.\d{1,2})+ )/u,
    "",
  );
  return trimPunctuation(label) || prose;
}

/** An item's first sentence, without its checkbox. */
export function itemSentence(item: ListItem): string {
  return trimPunctuation(splitSentences(withoutCheckbox(item.prose.slice(0, 1000)))[0] ?? "");
}

export function withoutCheckbox(prose: string): string {
  return prose.startsWith("[") ? prose.replace(/^\[[ xX]\] /, "") : prose;
}

const AFTER_LABEL = /: |：| [—–-] | -- |——/;

/** What an item is about: the label before its colon or dash, else its first sentence. */
export function itemLabel(item: ListItem): string {
  const sentence = itemSentence(item);
  const end = AFTER_LABEL.test(sentence) ? maskNested(sentence).search(AFTER_LABEL) : -1;
  return end > 1 ? sentence.slice(0, end) : sentence;
}

const FILLER =
  /^(?:you are (?:an?|the) |you're an? |你是|ты —|announce at start|you have been invoked|this (?:file|document) contains|\$ARGUMENTS|see also |(?:for [^,]{1,60}, )?(?:see|refer to) \S+$)/i;

/** Role play, metadata and pointers elsewhere, which tell a reader nothing of the text itself. */
export function isFiller(sentence: string): boolean {
  return FILLER.test(sentence) || METADATA.test(sentence);
}
