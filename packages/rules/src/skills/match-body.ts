import { firstLine, lastLine, walkTree } from "@skillpress/compiler/markdown";
import type { Position } from "@skillpress/model/diagnostic";
import type { CheckedFile } from "../repo.ts";
import { bodyRange } from "./skill-body.ts";

export interface CodeBlock {
  language: string;
  /** Whether it has a `#!` line or defines a shell function, and so has arguments of its own. */
  isScript: boolean;
}

export interface BodyMatch {
  at: Position;
  text: string;
  /** The whole line. */
  line: string;
  code?: CodeBlock;
}

/** Searches a body as Claude Code does: as plain text, code included. `pattern` is global. */
export function matchBody(file: CheckedFile, pattern: RegExp): BodyMatch[] {
  const matches: BodyMatch[] = [];
  let blocks: Map<number, CodeBlock> | undefined;
  const [first, last] = bodyRange(file);
  for (let number = first; number <= last; number++) {
    const line = file.lines.at(number);
    for (const { 0: text, index } of line.matchAll(pattern)) {
      blocks ??= codeBlocksByLine(file);
      matches.push({ at: { line: number, column: index + 1 }, text, line, code: blocks.get(number) });
    }
  }
  return matches;
}

function codeBlocksByLine({ tree }: CheckedFile): Map<number, CodeBlock> {
  const blocks = new Map<number, CodeBlock>();
  walkTree(tree, (node) => {
    if (node.type !== "code") return true;
    const isScript = /^#!|^[ \t]*(?:function [\w-]+|[\w-]+ ?\(\) ?\{)/m.test(node.value);
    const block = { language: node.lang?.toLowerCase() ?? "", isScript };
    for (let line = firstLine(node); line <= lastLine(node); line++) blocks.set(line, block);
    return false;
  });
  return blocks;
}
