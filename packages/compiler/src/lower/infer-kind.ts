import type { Role } from "@skillpress/model/atom";
import type { Kind } from "@skillpress/model/kinds";
import type { Block, ListItem } from "./block.ts";
import {
  AGENT_HEADING,
  COLUMN_WORDS,
  DECISIVE,
  HEADING_WORDS,
  isImperative,
  RULE_WORD,
  SETTING_WORDS,
} from "./kind-words.ts";

/** Where a section stands. */
interface Setting {
  /** The file's role. */
  role?: Role;
  fileTitle?: string;
  /** The heading above the section's own. */
  within?: string;
}

type Vote = (kind: Kind, weight: number) => void;

/** A text shows its kind early, so only this many blocks, items of each list and characters of each are read. */
const READ = { blocks: 6, items: 3, characters: 120 };
/** Keeps one long block from outweighing all the others. */
const BLOCK_WEIGHT = 600;
const NUMBERED = /^(?:(?:step|phase|stage|шаг|этап|步骤) ?\d|\d[\d.]*[a-z]?[.)、]? |[a-z]\. )/i;
/** A remark in brackets, or the other headings of a joined section. */
const HEADING_TAIL = / ?[(（].*| \/ .*|[:：]$/;
const TASK_BOX = /^\s*[-*] \[[ x]\]/;
const PLACEHOLDER = /[[{<][a-zа-я\u4e00-\u9fff][^\n"]{0,80}[\]}>]/i;
const LABEL = /^[^:：.]{0,40}(?:[:.] |：| — )/;
const CLAUSE_END = /[:.;] |[：。]| — /;
const LINK = /\]\(|https?:|\.md\b/;
const FILL_IN_LANGUAGE = /^(?:markdown|md|text|)$/;

/** The kind that the heading, shape and wording most speak for. It sorts search results and never causes an error. */
export function inferKind(title: string, blocks: readonly Block[], setting: Setting = {}): Kind {
  const heading = headingWords(title);
  const named = namedKind(heading);
  if (named && named[1] >= DECISIVE) return named[0];
  const scores = new Map<Kind, number>();
  let best: Kind = "fact";
  const vote: Vote = (kind, weight) => {
    const score = (scores.get(kind) ?? 0) + weight;
    scores.set(kind, score);
    if (score > (scores.get(best) ?? 0)) best = kind;
  };
  if (named) vote(named[0], named[1]);
  const isAction = isImperative(heading);
  if (NUMBERED.test(title)) vote("step", isAction ? 2.2 : 0.6);
  else if (isAction) vote("step", 0.8);
  const parent = setting.within && headingWords(setting.within);
  if (setting.role === "agent" && AGENT_HEADING.test(parent || heading)) return "persona";
  const inherited = parent && namedKind(parent);
  if (inherited) vote(inherited[0] === "method" ? "step" : inherited[0], inherited[1] * 0.4);
  voteByBody(blocks.slice(blocks[0]?.type === "heading" ? 1 : 0, READ.blocks), setting, vote);
  return best;
}

/** The start of a text in lower case, past any number, emoji or punctuation. */
function opening(text: string): string {
  return text
    .slice(0, READ.characters)
    .toLowerCase()
    .replace(/^[^a-zа-яё\u4e00-\u9fff`]+/, "");
}

function headingWords(title: string): string {
  return opening(title).replace(HEADING_TAIL, "");
}

function namedKind(heading: string): [Kind, number, RegExp] | undefined {
  return HEADING_WORDS.find((entry) => entry[2].test(heading));
}

/** Each block votes by its share of the text. */
function voteByBody(blocks: readonly Block[], setting: Setting, vote: Vote): void {
  const weightOf = ({ source }: Block): number => Math.min(source.length, BLOCK_WEIGHT);
  let size = 0;
  let numbered = 0;
  for (const block of blocks) {
    if (block.type !== "heading") size += weightOf(block);
    else if (NUMBERED.test(block.prose)) numbered++;
  }
  if (numbered > 1) vote("method", 1.2);
  let share = 0;
  const voteByShare: Vote = (kind, weight) => vote(kind, weight * share);
  for (const block of blocks) {
    share = weightOf(block) / size;
    voteByBlock(block, setting, voteByShare);
  }
}

function voteByBlock(block: Block, setting: Setting, vote: Vote): void {
  if (block.type === "code") {
    const start = block.code.slice(0, BLOCK_WEIGHT);
    if (!FILL_IN_LANGUAGE.test(block.language)) vote(codeKind(setting), 2.4);
    else if (TASK_BOX.test(start)) vote("check", 2);
    else vote(PLACEHOLDER.test(start) ? "template" : "example", 1.5);
  } else if (block.type === "table") {
    const column = opening(block.rows[0]?.[0] ?? "");
    const kind = COLUMN_WORDS.find((entry) => entry[1].test(column))?.[0];
    vote(kind ?? "taxonomy", kind ? 2.5 : 1.5);
  } else if (block.type === "list") {
    if (TASK_BOX.test(block.source)) vote("check", 3);
    else {
      const items = block.items.slice(0, READ.items);
      for (const item of items) {
        const [kind, weight] = itemKind(item, block.ordered, setting);
        vote(kind, weight / items.length);
      }
    }
  } else if (block.type === "paragraph" || block.type === "quote") {
    const mood = moodOf(block.prose);
    if (mood === "rule") vote("rule", 1.8);
    else if (mood === "action") vote("step", 1.3);
    else vote("fact", 0.5);
    // Prose in a skill mostly guides, even where it names no duty.
    if (mood !== "rule") vote("rule", 0.45);
  }
}

function codeKind({ fileTitle = "", within = "" }: Setting): Kind {
  const above = `${fileTitle} ${within}`.toLowerCase();
  return SETTING_WORDS.find((entry) => entry[1].test(above))?.[0] ?? "example";
}

function itemKind({ prose, source }: ListItem, isOrdered: boolean, { role }: Setting): [Kind, number] {
  const mood = moodOf(prose);
  if (mood === "rule") return ["rule", 2.4];
  if (isOrdered) return ["method", mood === "action" ? 2.6 : 1.4];
  if (/[?？]$/.test(prose)) return ["check", 1.5];
  if (mood === "action") return ["rule", 1.4];
  if (prose.startsWith("`-")) return ["tool", 2];
  if (LINK.test(source.slice(0, READ.characters / 2))) return ["source", 1.5];
  if (role === "agent") return ["persona", 1.8];
  return [LABEL.test(prose) ? "taxonomy" : "fact", 0.8];
}

/** Whether a passage lays down a rule, asks for an action or only describes. */
function moodOf(prose: string): "rule" | "action" | "description" {
  const text = opening(prose);
  if (RULE_WORD.test(text)) return "rule";
  return text.split(CLAUSE_END, 2).some(isImperative) ? "action" : "description";
}
