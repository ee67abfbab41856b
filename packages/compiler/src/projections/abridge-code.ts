import { sum } from "@skillpress/model/collections";
import { closesFence, type Fence, fenceOfBlock, fenceOpenedBy } from "@skillpress/model/markdown/fences";
import { occurrences } from "@skillpress/model/text";
import { CUT, type Form } from "./abridge.ts";
import { formatLines } from "./excerpt.ts";
import { endsOnColon, type Passage } from "./passages.ts";
import { BAD_EXAMPLE, GOOD_EXAMPLE } from "./wording.ts";

const COMMENT = /^\s*(?:#|\/\/|--(?= |$)|%%|\/\*+|\*(?=\/| |$)|<!--|@(?=\w)) ?(.{0,60})/;
/** Imports and types, which only prepare for what the code does. */
const PREPARES =
  /^(?:import|from \S+ import|use|using|package|require|pragma|(?:export )?(?:interface|type|enum)) |^class \w+\(.*Enum\)/;
const DEFINES = /^(?:(?:export|default|public|pub|async) )*(?:class|def|function|func|fn|contract|impl) /;
const OPENS = /(?:[{([\\=|&+]|=>|\b(?:then|do|else|begin))$/;
const CONTINUES = /^\s*(?:[)\]}{>|&.]|<\/|\/>|(?:else|elif|except|catch|finally|end|fi|done|esac|then|do)\b)/;
/** Less than this shows nothing of how the code works, and is not worth a mark to leave out. */
const FEWEST_CHARACTERS = 55;

/**
 * The first lines of code, or of an item or quotation with blocks in it, shortest first. Each form ends after a whole
 * statement, or with `anyLine` after any line that does not open or announce the next.
 */
export function lineForms(passage: Passage, longest: number, anyLine: boolean): Form[] {
  const { type, text, block } = passage;
  const first = passage.lines[0];
  const fewest = FEWEST_CHARACTERS * (anyLine && type === "code" ? 1 : 2);
  if (longest < fewest || block.type === "html" || !text.includes("\n")) return [];
  const lines = text.split("\n");
  const [from, start] = type === "code" && fenceOfBlock(text) ? passedOver(lines) : [0, 0];
  const top =
    from < start ? `${lines.slice(0, from).join("\n")}\n[… ${formatLines([first + from, first + start - 1])}]\n` : "";
  const offset = sum(lines.slice(0, start), (line) => line.length + 1);
  const hasQuotes = text.includes('"""') || text.includes("'''");
  let fence = start > 0 ? fenceOpenedBy(lines[0] as string) : undefined;
  let closer = closerOf(lines[0] as string, fence);
  let length = 0;
  let brackets = 0;
  let isQuoted = false;
  const forms: Form[] = [];
  for (let index = start; index < lines.length - 2; index++) {
    const line = lines[index] as string;
    length += line.length + 1;
    if (top.length + length > longest) break;
    if (line === "") continue;
    const isFence = fence ? closesFence(line, fence) : fenceOpenedBy(line) !== undefined;
    if (isFence) {
      fence = fence ? undefined : fenceOpenedBy(line);
      closer = closerOf(line, fence);
    }
    if (!anyLine) brackets = Math.max(0, brackets + bracketsOpenedBy(line));
    if (hasQuotes && (occurrences(line, '"""') + occurrences(line, "'''")) % 2 === 1) isQuoted = !isQuoted;

    if (length < fewest) continue;
    const next = lines[index + 1] || (lines[index + 2] as string);
    const isCode = fence || type === "code";
    if (isCode && !anyLine && (brackets > 0 || isQuoted || line.endsWith(",") || CONTINUES.test(next))) continue;
    if (endsOnColon(line) || !/[^\s>]/.test(line) || (fence && (isFence || closesFence(next, fence)))) continue;
    const isOpen = isCode
      ? leadsOn(line, next, anyLine)
      : !isFence && !/^[\s>]*(?:$|[-*+] |\d+[.)] )/.test(lines[index + 1] as string);
    if (isOpen || (isQuoted && /(?:"""|''')$/.test(line))) continue;
    const indent = /^[\s>]*/.exec(next)?.[0];
    forms.push({ text: top + text.slice(offset, offset + length) + indent + CUT + closer, rest: first + index + 1 });
  }
  return forms;
}

/** The line that closes a fence, with a line end before it. */
function closerOf(opener: string, fence: Fence | undefined): string {
  return fence ? `\n${opener.slice(0, opener.indexOf(fence.marks)).replace(/[^\s>]/g, " ")}${fence.marks}` : "";
}

/** Less those that it closes. */
function bracketsOpenedBy(line: string): number {
  return occurrences(line, "(") + occurrences(line, "[") - occurrences(line, ")") - occurrences(line, "]");
}

/** Whether a line of code says nothing without the next. A long run of comments is worth showing in part. */
function leadsOn(line: string, next: string, anyLine: boolean): boolean {
  if (COMMENT.test(line)) return !anyLine || !(COMMENT.test(next) || /(?:[.。]|-->|\*\/)$/.test(line));
  if (/^\s*\|/.test(line)) return /^[-:| ]+$/.test(line);
  return (
    OPENS.test(line.trimEnd().slice(-6)) ||
    PREPARES.test(line) ||
    /^\s*\.\w+\(/.test(next) ||
    /^\s*\*\*[^*]+\*\*$/.test(line)
  );
}

/** The lines at the top of fenced code that are not shown, as a half-open range. */
function passedOver(lines: readonly string[]): [number, number] {
  // A graph says most in its edges, which come after its nodes.
  const isGraph = /^\W+(?:dot|graphviz)\b/.test(lines[0] as string);
  const [from, to] = isGraph ? [2, lines.findIndex((line) => line.includes(" -> "))] : [1, startOf(lines)];
  return from < to ? [from, to] : [0, 0];
}

/** Where fenced code gets to the point: the comments above a top-level statement, past imports and bad examples. */
function startOf(lines: readonly string[]): number {
  const half = lines.length / 2;
  let first: number | undefined;
  /** The last statement, if it is a definition that may yet take up most of the code. */
  let definition: number | undefined;
  let isBad = false;
  let above: number | undefined;
  let isQuoted = false;
  for (let index = 1; index < lines.length - 1; index++) {
    const line = lines[index] as string;
    if (line === "") continue;
    const wasQuoted: boolean = isQuoted;
    if (/"""|`/.test(line) && (occurrences(line, '"""') + occurrences(line, "`")) % 2 === 1) isQuoted = !wasQuoted;
    if (wasQuoted || line[0] === " " || !/^\S/.test(line) || CONTINUES.test(line)) continue;
    const comment = COMMENT.exec(line)?.[1];
    if (comment !== undefined) {
      above ??= index;
      if (first === undefined && GOOD_EXAMPLE.test(comment)) return index;
      isBad ||= first === undefined && BAD_EXAMPLE.test(comment);
      continue;
    }
    const start = above ?? index;
    above = undefined;
    if (isBad || PREPARES.test(line)) continue;
    first ??= start;
    if (definition !== undefined && start - definition > half) break;
    definition = start < half && DEFINES.test(line) ? start : undefined;
    if (start >= half) break;
  }
  const start = definition ?? first ?? 1;
  const isWorthCut = lines.slice(1, start).join("").length > FEWEST_CHARACTERS && start < lines.length * 0.7;
  return isWorthCut ? start : 1;
}
