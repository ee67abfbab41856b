import type { Block } from "@skillpress/compiler/markdown";
import { bareTitle } from "../audit/outline.ts";

export const BINDING = "its heading marks it as binding";

const INSISTS =
  /\b(?:HARD|STRICT|MANDATORY|CRITICAL|IMPORTANT|STOP|REQUIRED)\b|[(（](?:[Cc]ritical|[Mm]andatory|[Rr]equired|必须|必读|强制|重要)[)）]/;
const FORBIDS = /^(?:do not|don['’]t|never|red flags|violations?|mandatory|honesty|禁止|严禁|不要)(?![a-z])/i;
const INTRODUCES =
  /^(?:overview|purpose|scope|role|goal|quick ?start|activation|triggers?|(?:skill )?boundary)$|^when (?:not )?to (?:use|apply|activate)\b|^(?:概述|简介|目标|角色|快速开始|触发|何时使用|(?:适用|使用)(?:场景|范围|时机))/i;
/** A host fills these in when it loads SKILL.md, and in no other file. */
const HOST_FILLED = /\$ARGUMENTS\b|\$\{CLAUDE_[A-Z_]+\}|\{baseDir\}|(?:^|\s)!`[^`\n]+`|^```!/m;
const RELATIVE_HTML_LINK = /<[a-z][^<>]*\s(?:href|src|srcset)=["']?(?!["']|[a-z][a-z\d+.-]*:|\/)/i;
const LONE_TAG = /^ {0,3}<(\/?)([a-z][\w-]*)(?:\s[^<>\n]*)?(?<!\/)>[ \t]*$/gim;
const INSISTING_TAG = /^<[\w-]*(?:important|critical|gate|rules|constraints)[\w-]*>/im;

/** Why a section stays, with all that is under it, going by its heading. */
export function reasonInHeading(title: string, isTopLevel: boolean): string | undefined {
  if (FORBIDS.test(bareTitle(title))) return BINDING;
  return isTopLevel && INTRODUCES.test(bareTitle(title)) ? "it says what the skill is for" : undefined;
}

/** Such a section stays too, but the listings and examples under it may go. */
export function insists(title: string): boolean {
  return INSISTS.test(title);
}

/** Why these blocks would not mean the same in another file. */
export function reasonInText(blocks: readonly Block[]): string | undefined {
  if (blocks.some(({ source }) => HOST_FILLED.test(source))) return "the host fills in its variables only in SKILL.md";
  const markup = blocks
    .flatMap(({ type, source }) => (type === "code" ? [] : source.replace(/`[^`\n]*`/g, "")))
    .join("\n");
  if (RELATIVE_HTML_LINK.test(markup)) return "it has a relative link in HTML, which is never rewritten";
  if (INSISTING_TAG.test(markup)) return "a tag in it marks it as binding";
  return cutsElement(markup) ? "an HTML element runs past its edge" : undefined;
}

function cutsElement(markup: string): boolean {
  const text = markup.toLowerCase();
  const names = new Set([...text.matchAll(LONE_TAG)].map(([, , name]) => name));
  for (const name of ["br", "hr", "img", "input", "source", "p", "li"]) names.delete(name);
  const open = new Map<string, number>();
  for (const [, slash, name = ""] of text.matchAll(/<(\/?)([a-z][\w-]*)(?=[\s>])/g)) {
    if (names.has(name)) open.set(name, (open.get(name) ?? 0) + (slash ? -1 : 1));
  }
  return [...open.values()].some((count) => count !== 0);
}
