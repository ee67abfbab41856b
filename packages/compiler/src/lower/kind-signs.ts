import type { Role } from "@skillpress/model/atom";
import type { Block, CodeBlock, ListBlock, ListItem } from "./block.ts";
import type { Sign } from "./kind-weights.ts";
import {
  columnTopic,
  fileTopic,
  headingTopic,
  isImperative,
  NUMBERED_STEP,
  openingCue,
  RULE_WORD,
} from "./kind-words.ts";

/** Where a section stands. */
export interface Setting {
  /** The file's role. */
  role?: Role;
  fileTitle?: string;
  /** The heading above the section's own. */
  within?: string;
}

type Topic = NonNullable<ReturnType<typeof headingTopic>> | "numbered step";

/** Takes a sign that the text shows, and how much of the text shows it, from 0 to 1. */
type Note = (sign: Sign, strength: number) => void;

/** A text shows its kind early, so only this many blocks, items of each list and characters are read. */
const READ = { blocks: 5, items: 2, characters: 80, cue: 30 };
/** Keeps one long block from outweighing all the others. */
const BLOCK_WEIGHT = 400;
/** How much the heading above counts, against the section's own. */
const INHERITED = 0.35;
const NUMBERED = /^(?:(?:step|phase|stage|шаг|этап|步骤) ?\d|\d[\d.]*[a-z]?[.)、]? |[a-z]\. )/i;
const STEP_RUN = /^(?:step |phase )?\d.* (?:to|\/) (?:step|phase) \d/i;
/** A remark in brackets, or the other headings of a joined section. */
const HEADING_TAIL = / ?[(（].*| \/ .*|[:：]$/;
const TASK_BOX = /^\s*[-*] \[[ x]\]/;
const PLACEHOLDER = /[[{<][a-zа-я\u4e00-\u9fff][^\n"]{0,80}[\]}>]/i;
const LABEL = /^[^:：.]{0,40}(?:[:.] |：| — )/;
const LINK = /\]\(|https?:|\.md\b/;
const TEXT_LANGUAGE = /^(?:markdown|md|text|)$/;
const SHELL_LANGUAGE = /^(?:bash|sh|shell|zsh|console|powershell)$/;
const DATA_LANGUAGE = /^(?:json|dot|mermaid)$/;
const SYNOPSIS = /^[\w-]+ [^\n]{0,40}(?:\[[A-Z]{3}|<[A-Z]{3}|\[--)/;
const BAD_CODE = /\b(?:BAD|WRONG|Bad|Wrong)\b|❌/;

/** Notes the signs of a kind in a text's heading, setting, shape and wording. */
export function readSigns(title: string, blocks: readonly Block[], setting: Setting, note: Note): void {
  const { role, fileTitle = "", within } = setting;
  const heading = headingWords(title);
  const topic = topicOf(heading);
  const body = blocks.slice(blocks[0]?.type === "heading" ? 1 : 0, READ.blocks);
  note("any text", 1);
  note(topic ? `heading: ${topic}` : "heading: other", 1);
  if (isImperative(heading)) note("heading is an order", 1);
  const isNumbered = NUMBERED.test(title);
  if (isNumbered) note("heading has a number", 1);
  if (title === fileTitle) note("opens the file", 1);
  if (isNumbered && STEP_RUN.test(title)) note("heading joins steps", 1);
  if (role === "agent") note(topic === "overview" ? "overview of an agent" : "in an agent", 1);

  const above = within && topicOf(headingWords(within));
  if (above === "procedure") note("under a procedure", 1);
  else if (above) note(`heading: ${above}`, topic ? INHERITED : 2 * INHERITED);
  if (!topic) {
    const ofFile = fileTopic(fileTitle.toLowerCase());
    if (ofFile) note(`file: ${ofFile}`, 1);
    const below = body[0]?.type === "heading" && topicOf(headingWords(body[0].prose));
    if (below && below !== "numbered step") note(`heading: ${below}`, INHERITED);
  }
  readBody(body, note);
}

/** A label before a colon, as in "Example: rules", says more than the rest. */
function topicOf(heading: string): Topic | undefined {
  if (NUMBERED_STEP.test(heading)) return "numbered step";
  const colon = heading.indexOf(":");
  return (colon > 0 && headingTopic(heading.slice(0, colon))) || headingTopic(heading);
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

/** Each block counts by its share of the text. */
function readBody(blocks: readonly Block[], note: Note): void {
  const weightOf = ({ source }: Block): number => Math.min(source.length, BLOCK_WEIGHT);
  const shapes = new Set<Sign>();
  let size = 0;
  let subheading: string | undefined;
  let lead: string | undefined;
  for (const block of blocks) {
    if (block.type === "heading") subheading ??= block.prose;
    else size += weightOf(block);
    if (block.type === "paragraph") lead ??= block.prose;
    else if (block.type === "table") shapes.add("has a table");
    else if (block.type === "list" && block.ordered) shapes.add("has a numbered list");
    else if (block.type === "code" && !TEXT_LANGUAGE.test(block.language)) shapes.add("has code");
  }
  for (const shape of shapes) note(shape, 1);
  if (subheading) note(NUMBERED.test(subheading) ? "numbered subheadings" : "subheadings", 1);
  const cue = lead && openingCue(opening(lead.slice(0, READ.cue)));
  if (cue) note(cue, 1);
  for (const block of blocks) {
    const share = weightOf(block) / size;
    if (block.type === "code") note(codeSign(block), share);
    else if (block.type === "list") readList(block, share, note);
    else if (block.type === "table") {
      note(`table of ${columnTopic(opening(block.rows[0]?.[0] ?? "")) ?? "cases"}`, share);
    } else if (block.type === "paragraph" || block.type === "quote") note(`prose: ${moodOf(block.prose)}`, share);
  }
}

function codeSign({ code, language }: CodeBlock): Sign {
  const start = code.slice(0, BLOCK_WEIGHT);
  if (SYNOPSIS.test(start)) return "code: synopsis";
  if (BAD_CODE.test(start)) return "code: marked wrong";
  if (SHELL_LANGUAGE.test(language)) return "code: shell";
  if (DATA_LANGUAGE.test(language)) return "code: data or diagram";
  if (!TEXT_LANGUAGE.test(language)) return "code: program";
  if (TASK_BOX.test(start)) return "task boxes";
  return PLACEHOLDER.test(start) ? "code: form to fill in" : "code: text";
}

function readList({ source, items, ordered }: ListBlock, share: number, note: Note): void {
  if (TASK_BOX.test(source)) {
    note("task boxes", share);
    return;
  }
  if (ordered) note("numbered list", share);
  const read = items.slice(0, READ.items);
  for (const item of read) note(itemSign(item), share / read.length);
}

function itemSign({ prose, source }: ListItem): Sign {
  if (prose.startsWith("`-")) return "items: flags";
  if (/[?？]$/.test(prose)) return "items: questions";
  const mood = moodOf(prose);
  if (mood !== "description") return `items: ${mood}`;
  if (LINK.test(source.slice(0, READ.characters))) return "items: links";
  if (prose.startsWith("`")) return "items: names";
  return LABEL.test(prose) ? "items: labelled" : "items: description";
}

/** Whether a passage lays down a rule, asks for an action or only describes. */
function moodOf(prose: string): "rule" | "action" | "description" {
  const text = opening(prose);
  if (RULE_WORD.test(text)) return "rule";
  const label = LABEL.exec(text);
  return isImperative(text) || (label && isImperative(text.slice(label[0].length))) ? "action" : "description";
}
