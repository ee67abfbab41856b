import type { Block } from "@skillpress/compiler/markdown";
import { splitSentences } from "@skillpress/model/markdown/sentences";

export interface Sentence {
  text: string;
  /** Where its paragraph or list item starts. */
  line: number;
}

/** What a file says in its own voice: paragraphs, quotes and list items, without code blocks and tables. */
export function sentencesOf(blocks: readonly Block[]): Sentence[] {
  const sentences: Sentence[] = [];
  const add = (prose: string, line: number): void => {
    // In Chinese, a semicolon parts rules that stand alone.
    for (const text of splitSentences(prose).flatMap((sentence) => sentence.split(/(?<=；)/)))
      sentences.push({ text, line });
  };
  for (const block of blocks) {
    if (block.type === "paragraph" || block.type === "quote" || block.type === "html") add(block.prose, block.lines[0]);
    if (block.type !== "list") continue;
    const pending = [...block.items].reverse();
    for (let item = pending.pop(); item; item = pending.pop()) {
      add(item.prose, item.lines[0]);
      for (const inner of [...item.items].reverse()) pending.push(inner);
    }
  }
  return sentences;
}

const ORDER =
  /^[^\p{L}"“'`]{0,6}(?:(?:important|critical|warning|rule|note)\W{1,4})?(?:(?:never|always|do not|don['’]t|you must|must)\s(?!\()|you (?:may|should) never\b)/iu;
const SHOUTED = /(?<!(?:,|\bor|\bof|\band) )\b(?:MUST|NEVER|ALWAYS) (?:NOT\b|[a-z])/;
const CHINESE_ORDER = /(?:^|[，,：:\s])(?:绝不|永远不|始终|严禁|禁止|不得|不要|切勿|务必)|必须/;

/** Whether a sentence binds the agent, as "Never push to main" does. */
export function isOrder({ text }: Sentence): boolean {
  return ORDER.test(text) || SHOUTED.test(text) || CHINESE_ORDER.test(text);
}
