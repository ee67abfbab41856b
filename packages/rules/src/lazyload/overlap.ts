import { listWords } from "@skillpress/model/text";
import { stopWordsIn, type Token, tokenize } from "./tokens.ts";

/** A text, and where each run of `size` prose tokens starts, by its stems. */
interface Runs {
  text: string;
  size: number;
  tokens: Token[];
  starts: Map<string, number>;
}

/** The longest run of words that two texts share. */
export interface Overlap {
  /** In tokens. */
  length: number;
  /** As each of the texts has it, so that a search finds it. */
  written: [string, string];
  /** Whether the two differ in letter case at most. */
  isVerbatim: boolean;
  /** The first of the shortest shared runs, lower-cased and without stop words. Baselines know the overlap by it. */
  key: string;
}

/** Texts that share a longer run share one of these too, so the shortest banned size is the only one to look for. */
export function runsOf(text: string, size: number): Runs {
  const tokens = tokenize(text);
  const starts = new Map<string, number>();
  for (let start = 0; start + size <= tokens.length; start++) {
    const run = tokens.slice(start, start + size);
    if (!run.some(({ isIdentifier }) => isIdentifier)) starts.set(run.map(({ stem }) => stem).join(" "), start);
  }
  return { text, size, tokens, starts };
}

export function overlapOf(first: Runs, second: Runs): Overlap | undefined {
  let key: string | undefined;
  let longest = { start: 0, other: 0, length: 0 };
  for (const [stems, start] of first.starts) {
    const other = second.starts.get(stems);
    if (other === undefined || (start > longest.start && start + first.size <= longest.start + longest.length))
      continue;
    let length = first.size;
    while (isSame(first.tokens[start + length], second.tokens[other + length])) length++;
    if (length > longest.length) longest = { start, other, length };
    key ??= first.tokens
      .slice(start, start + first.size)
      .map(({ word }) => word.toLowerCase())
      .join(" ");
  }
  if (key === undefined) return undefined;
  const { start, other, length } = longest;
  const [own, theirs] = [slice(first, start, length), slice(second, other, length)];
  return { key, length, written: [own, theirs], isVerbatim: own.toLowerCase() === theirs.toLowerCase() };
}

/** What the protocol passes over to find the two the same, such as `plural endings and its stop word "a"`. */
export function describeIgnored(texts: readonly [string, string]): string {
  const stops = texts
    .map(stopWordsIn)
    .flatMap((words, side, both) => words.filter((word) => !both[1 - side]?.includes(word)))
    .map((word) => `"${word}"`);
  const [own, theirs] = texts.map((text) => `${tokenize(text).map(({ word }) => word.toLowerCase())}`);
  const ignored = [
    ...(own === theirs ? [] : ["plural endings"]),
    ...(stops.length > 0 ? [`its stop word${stops.length > 1 ? "s" : ""} ${listWords(stops, "and")}`] : []),
  ];
  return listWords(ignored, "and") || "what stands between the words";
}

function isSame(a: Token | undefined, b: Token | undefined): boolean {
  return a !== undefined && a.stem === b?.stem && !a.isIdentifier && !b.isIdentifier;
}

function slice({ text, tokens }: Runs, start: number, length: number): string {
  const [first, last] = [tokens[start], tokens[start + length - 1]];
  return first && last ? text.slice(first.start, last.start + last.word.length) : "";
}
