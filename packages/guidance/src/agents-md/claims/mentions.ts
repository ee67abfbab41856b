import { posix } from "node:path";
import { firstLine, walkTree } from "@skillpress/compiler/markdown";
import { oncePerObject } from "@skillpress/model/collections";
import type { Position } from "@skillpress/model/diagnostic";
import type { Code } from "mdast";
import type { Document } from "../document.ts";
import { type Guide, sectionOf } from "../guide.ts";

/** A code span, or one command of a span or a shell block. */
export interface Mention {
  at: Position;
  words: string[];
  /** Where an earlier `cd` has led, from the file's folder. */
  cwd: string;
  /** The sentence up to the mention, and from there on. Both are empty in a block. */
  before: string;
  after: string;
}

const SHELL = /^(?:(?:ba|z|fi)?sh|shell(?:-?session)?|console|terminal|powershell|pwsh)?$/i;
const WORD = /"[^"]*"|'[^']*'|&&|\|\||[;|]|[^\s;|]+/g;
const SEPARATOR = /^(?:&&|\|\||[;|])$/;
const PREFIX = /^(?:[$>%]|sudo|time|env|[A-Z_][A-Z\d_]*=.*)$/;
const SENTENCE_END = /(?<!\be\.g|\bi\.e)[.!?;](?:\s|$)|[。；]|\n\s*(?:\n|[-*+|#]|\d+[.)] )/;
const MAX_CONTEXT = 200;
const LIST_MARK_WIDTH = 4;
const MAX_COMMAND = 1000;

export const mentionsIn = oncePerObject(({ tree, lines }: Document): Mention[] => {
  const mentions: Mention[] = [];
  walkTree(tree, (node) => {
    if (node.type === "code" && SHELL.test(node.lang ?? "")) for (const one of inBlock(node)) mentions.push(one);
    if (node.type === "inlineCode" && node.position) {
      const { line, column, offset: start = 0 } = node.position.start;
      const end = node.position.end.offset ?? start;
      const before =
        lines.text
          .slice(Math.max(0, start - MAX_CONTEXT), start)
          .split(SENTENCE_END)
          .at(-1) ?? "";
      const after = lines.text.slice(end, end + MAX_CONTEXT).split(SENTENCE_END)[0] ?? "";
      for (const command of commandsIn(node.value, { cwd: "" }))
        mentions.push({ at: { line, column }, before, after, ...command });
    }
    // The text of a link is judged by where the link leads.
    return node.type !== "link" && node.type !== "linkReference";
  });
  return mentions;
});

function* inBlock(code: Code): Generator<Mention> {
  const rows = code.value.split("\n");
  const hasPrompts = rows.some((row) => row.startsWith("$ "));
  const isFenced = (code.position?.end.line ?? 0) - firstLine(code) >= rows.length;
  const shell = { cwd: "" };
  for (const [index, row] of rows.entries()) {
    if (hasPrompts && !row.startsWith("$ ")) continue;
    const at = { line: firstLine(code) + index + (isFenced ? 1 : 0), column: code.position?.start.column ?? 1 };
    // A block with no language may be a tree, a template or output, so only its plain commands count.
    for (const command of commandsIn(row, shell))
      if (code.lang || (command.words.length > 1 && /^[a-z][\w-]*$/.test(command.words[0] ?? "")))
        yield { at, before: "", after: "", ...command };
    // What follows a here-document is not commands.
    if (row.includes("<<")) return;
  }
}

function* commandsIn(text: string, shell: { cwd: string }): Generator<Pick<Mention, "words" | "cwd">> {
  if (text.length > MAX_COMMAND) return;
  let words: string[] = [];
  for (const word of [...(text.replace(/(?:^|\s)#.*/s, "").match(WORD) ?? []), ";"]) {
    if (!SEPARATOR.test(word)) {
      if (words.length > 0 || !PREFIX.test(word)) words.push(word);
      continue;
    }
    if (words.length > 0) yield { words, cwd: shell.cwd };
    if (words[0] === "cd") shell.cwd = posix.join(shell.cwd, words[1] ?? ".").slice(0, MAX_COMMAND);
    words = [];
  }
}

const NOT_CLAIMED =
  /\b(?:e\.g\.|for example|for instance|such as|instead of|rather than|no longer|formerly)(?!\w)|例如|比如|而不是|(?:\bif\b|如果)[^,，]*$/i;
const FORBIDDEN = /\b(?:not|never|no|avoid|don['’]?t|forbids?)\b|不要|禁止|不得|切勿|请勿/i;
const GONE =
  /^[^`]{0,30}\b(?:(?:was|were|is|are|been) (?:removed|deleted|gone|banned|forbidden|not|generated|created|written|ignored|optional)|does(?: not|n['’]t) exist|if (?:it |one )?(?:exists|present))/i;

/** Whether the sentence gives it as an example, a possibility or a thing of the past. */
export function isHypothetical({ before, after }: Mention): boolean {
  return NOT_CLAIMED.test(before) || GONE.test(after);
}

/** The commands that a file tells its reader to run. One that it forbids need not exist. */
export function commandsOf(guide: Guide): Mention[] {
  const donts = sectionOf(guide, "Don'ts")?.blocks ?? [];
  const [first, last] = [donts[0]?.lines[0] ?? 0, donts.at(-1)?.lines[1] ?? 0];
  // An item there forbids what it starts with, even without a "not".
  const isDont = ({ at: { line }, before }: Mention): boolean =>
    line >= first && line <= last && before.length >= guide.lines.at(line).indexOf("`") - LIST_MARK_WIDTH;
  return mentionsIn(guide).filter(
    (mention) => !isHypothetical(mention) && !FORBIDDEN.test(mention.before) && !isDont(mention),
  );
}

export function isPlaceholder(word: string): boolean {
  return /[<>{}[\]*?$%…]|\.\.\./.test(word);
}
