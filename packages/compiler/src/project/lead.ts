import { sum } from "@skillpress/model/collections";
import type { Block, ListBlock, ListItem, TableBlock } from "../lower/block.ts";
import { introducesNext, itemLabel } from "./blocks.ts";
import type { Budget } from "./budget.ts";
import type { Constraint } from "./constraints.ts";
import { closeSentence, enumerate, isLeadIn, joinSentences, splitSentences, trimPunctuation } from "./sentences.ts";

interface Lead {
  pieces: string[];
  /** The blocks that the pieces hold whole. */
  whole: Set<Block>;
}

/** An excerpt smaller than this says too little to be worth its note. */
const SMALLEST_EXCERPT = 45;

/**
 * As many blocks from the start as fit. A heading or lead-in goes in only with what it introduces.
 * A whole block takes over the `rules` that it holds, and their tokens; an excerpt leaves them out.
 */
export function takeLead(blocks: readonly Block[], budget: Budget, rules: readonly Constraint[] = []): Lead {
  const lead: Lead = { pieces: [], whole: new Set() };
  let room = budget.tokens;
  let start = 0;
  let skippedCode = false;
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index] as Block;
    if (skippedCode && block.type === "heading") break;
    if (introducesNext(block)) continue;
    const group = blocks.slice(start, index + 1);
    start = index + 1;
    const held = rules.filter((rule) => group.includes(rule.block));
    const available = budget.resized(room + sum(held, (rule) => budget.cost(rule.text)));
    const texts = group.map(textOf);
    const cost = sum(texts, (text) => available.cost(text));
    if (cost <= available.tokens) {
      for (const text of texts) lead.pieces.push(text);
      for (const member of group) lead.whole.add(member);
      room = available.tokens - cost;
    } else if (block.type === "code") {
      // The words after a long example often say what matters in it.
      if (skippedCode || group.some((member) => member.type === "heading")) break;
      skippedCode = true;
    } else {
      const introduction = texts.slice(0, -1);
      const left = budget.resized(room - sum(introduction, (text) => budget.cost(text)));
      const text = left.tokens < SMALLEST_EXCERPT ? undefined : excerpt(block, left, held);
      if (text === undefined) break;
      lead.pieces.push(...introduction, text);
      for (const member of group.slice(0, -1)) lead.whole.add(member);
      break;
    }
  }
  return lead;
}

function textOf(block: Block): string {
  if (block.type === "code" && block.openFence) return `${block.source}\n${block.openFence}`;
  // Tags may close in a later block, so only the words of HTML are kept.
  return block.type === "html" ? asText(block.prose) : block.source;
}

function asText(prose: string): string {
  return /^(?:```|~~~|<)/.test(prose) ? `\\${prose}` : prose;
}

/** A list's leading items, a table's leading rows or a paragraph's leading sentences. */
function excerpt(block: Block, budget: Budget, rules: readonly Constraint[]): string | undefined {
  const isNew = (text: string): boolean =>
    !rules.some(({ sentence }) => text.includes(sentence) || sentence.includes(text));
  if (block.type === "list") return excerptList(block, budget, isNew);
  if (block.type === "table") return excerptTable(block, budget);
  if (block.type === "code") return undefined;
  const sentences = splitSentences(block.prose.slice(0, 4000)).slice(0, -1).filter(isNew);
  const text = budget.longest(sentences.length, (size) => asText(joinSentences(sentences.slice(0, size))))?.text;
  return text && !isLeadIn(text) ? text : undefined;
}

/** Gives each item's first sentence, as the gist of many items is worth more than all of one. */
function excerptList(list: ListBlock, budget: Budget, isNew: (text: string) => boolean): string | undefined {
  const unread = Math.max(0, list.items.length - budget.tokens);
  const lines = list.items.slice(0, budget.tokens).flatMap((item, index) => {
    const marker = list.ordered ? (/\d+/.exec(item.source)?.[0] ?? `${index + 1}`).concat(".") : "-";
    if (item.prose !== "" && isNew(item.prose)) return `${marker} ${asText(briefItem(item))}`;
    // A gap in a numbered list would pass for a missing step.
    return list.ordered && item.prose !== "" ? `${marker} (see the rules)` : [];
  });
  return budget.longest(lines.length, (size) => {
    const more = lines.length > size ? `\n\n(${lines.length + unread - size} more in full)` : "";
    return lines.slice(0, size).join("\n") + more;
  })?.text;
}

/** A first sentence this short is a label, and the next one says what it means. */
const LABEL_LENGTH = 40;

function briefItem(item: ListItem): string {
  const [first = "", second] = splitSentences(item.prose.slice(0, 1000));
  if (item.items.length > 0 && (isLeadIn(first) || (!second && first.length < LABEL_LENGTH))) {
    return `${trimPunctuation(first)}: ${enumerate(item.items.map(itemLabel))}`;
  }
  const text = second && first.length < LABEL_LENGTH ? joinSentences([first, second]) : first;
  return isLeadIn(text) ? closeSentence(text) : text;
}

function excerptTable({ source }: TableBlock, budget: Budget): string | undefined {
  const lines = source.split("\n");
  const rows = lines.length - 2;
  return budget.longest(
    Math.min(rows - 1, budget.tokens),
    (size) => `${lines.slice(0, size + 2).join("\n")}\n\n(${rows - size} more in full)`,
  )?.text;
}
