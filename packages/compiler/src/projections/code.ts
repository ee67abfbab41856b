import { matchesOf, oneLine } from "@skillpress/model/text";
import type { CodeBlock } from "../lower/block.ts";
import { enumerate, trimPunctuation } from "./sentences.ts";

const BLOCKS_READ = 8;
const CHARACTERS_READ = 8000;

const DEFINITION =
  /^ {0,4}(?:(?:export|default|public|pub|abstract|async|data|sealed|final) ){0,4}(?:class|def|defmodule|function|func(?: \([^)\n]{1,60}\))?|fun|fn|interface|struct|enum|trait|type|contract|message|service|CREATE TABLE) ([A-Za-z][\w.]{1,60})|^(?:export const|kind:) ([A-Za-z]\w{1,60})|^resource "(\w{1,60})"/gm;
const COMMAND =
  /^(?:\$ )?(?:sudo )?(?!(?:if|then|else|elif|fi|for|do|done|while|case|esac|echo|cd|set|export|cat|exit|local|mkdir)\b)([a-z][\w.-]{1,30}(?: [a-z][a-z-]{1,20}(?= |$)){0,2})(?= |$)/gm;
const HEADING = /^ {0,4}#{1,4} (?:\d\. )?([^\n`]{2,70})$/gm;
/** A comment of several words on a line of its own. */
const COMMENT = /^(?:#|\/\/|--) (?:\d\. )?(\p{L}[^\s`]{0,30} [^\n`]{2,60})$/gmu;
const CALL = /(?<![\w.])([A-Za-z]\w{0,30}(?:\.\w{1,40}){1,3})\(/g;
const KEY = /^ {0,2}"?([A-Za-z][\w-]{1,40})"?:/gm;

interface Reading {
  verb: string;
  pattern: RegExp;
  /** Whether what it finds are words rather than names in code. */
  isProse?: true;
}

const DEFINING: Reading = { verb: "defining", pattern: DEFINITION };
const COMMENTS: Reading = { verb: "covering", pattern: COMMENT, isProse: true };
const HEADINGS: Reading = { verb: "covering", pattern: HEADING, isProse: true };

/** The ways to tell what code is about, best first. */
function readingsFor(language: string): Reading[] {
  if (/^(?:markdown|md|text|)$/.test(language)) return [HEADINGS, DEFINING];
  if (/^(?:bash|sh|shell|zsh|console|powershell)$/.test(language))
    return [{ verb: "running", pattern: COMMAND }, COMMENTS];
  if (/^(?:json[c5l]?|ya?ml)$/.test(language)) return [DEFINING, { verb: "with keys", pattern: KEY }];
  return [DEFINING, COMMENTS, { verb: "calling", pattern: CALL }];
}

/** What some code defines, runs or covers, as a sentence. */
export function describeCode(allBlocks: readonly CodeBlock[]): string {
  const blocks = allBlocks.slice(0, BLOCKS_READ);
  const language = oneLine(blocks[0]?.language ?? "")
    .replaceAll("`", "")
    .toLowerCase();
  const code = blocks.map((block) => block.code.slice(0, CHARACTERS_READ)).join("\n");
  const noun = /^(?:markdown|md)$/.test(language) ? "Markdown template" : `${language} example`.trim();
  for (const { verb, pattern, isProse } of readingsFor(language)) {
    const found = matchesOf(code, pattern).map((match) => match[1] ?? match[2] ?? match[3] ?? "");
    const names = enumerate(found.map((name) => (isProse ? trimPunctuation(oneLine(name)) : `\`${name}\``)));
    if (names) return `${noun} ${verb} ${names}`;
  }
  const opening =
    code
      .slice(0, 300)
      .split("\n")
      .find((line) => /\p{L}{2}/u.test(line)) ?? "";
  const line = oneLine(opening.replaceAll("`", ""));
  return line && line.length <= 80 ? `${noun} starting \`${line}\`.` : `${noun}.`;
}
