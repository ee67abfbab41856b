import { joinSentences, maskNested, splitSentences } from "@skillpress/model/markdown/sentences";
import { matchesOf } from "@skillpress/model/text";
import { type Budget, MAX_CHARACTERS_PER_TOKEN } from "./budget.ts";
import { closeEnumeration, closeSentence, isLeadIn, trimPunctuation } from "./sentences.ts";

export interface Shortened {
  text: string;
  /** Whether it stops inside a sentence. */
  wasCut: boolean;
}

/** `prefix` and as much of one line as fits and still reads as a finished thought. Always within the budget. */
export function shorten(line: string, budget: Budget, prefix = ""): Shortened {
  return shortenCleanly(line, budget, prefix) ?? { text: cutAtWord(prefix + line, budget), wasCut: true };
}

/** Like `shorten`, but gives up where that would trail off in an ellipsis. */
export function shortenCleanly(line: string, budget: Budget, prefix = ""): Shortened | undefined {
  if (budget.fits(prefix + line)) return { text: prefix + line, wasCut: false };
  // Reading well past what can fit finds the end of a long bracket.
  const sentences = splitSentences(line.slice(0, budget.tokens * MAX_CHARACTERS_PER_TOKEN + 2000));
  const whole = budget.longest(sentences.length - 1, (size) => prefix + joinSentences(sentences.slice(0, size)));
  if (whole && !isLeadIn(whole.text)) {
    const next = sentences[whole.size];
    const isScant = next !== undefined && budget.cost(whole.text) < budget.tokens / 3;
    const more = isScant ? shortenSentence(next, budget, joinSentences([whole.text, "."]).slice(0, -1)) : undefined;
    return { text: more?.text ?? whole.text, wasCut: false };
  }
  return shortenSentence(sentences[0] ?? "", budget, prefix);
}

/** A cut at either dash of "Names — of classes, say — are capitalised" would leave a subject without its verb. */
const ASIDE_BEFORE_VERB = / — [^—]{1,300} — (?=(?:is|are|has|have|must|should|can|may|will) )/;

function shortenSentence(sentence: string, budget: Budget, prefix: string): Shortened | undefined {
  const bare = dropParentheticals(sentence).replace(ASIDE_BEFORE_VERB, " ");
  if (bare !== sentence && budget.fits(prefix + bare)) return { text: prefix + bare, wasCut: false };

  const cuts = findCuts(bare);
  const textAt = (cut: Cut): string => prefix + cut.close(trimPunctuation(bare.slice(0, cut.index)));
  const last = budget.longest(cuts.length, (size) => textAt(cuts[size - 1] as Cut));
  if (!last) return undefined;
  const best = cuts.slice(0, last.size).reduce((a, b) => (b.index * b.weight >= a.index * a.weight ? b : a));
  const text = textAt(best);
  return { text: budget.fits(text) ? text : last.text, wasCut: true };
}

function dropParentheticals(sentence: string): string {
  if (!/[(（]/.test(sentence)) return sentence;
  let kept = "";
  let start = 0;
  // A bracket that touches a word is a call or a plural, not an aside.
  for (const match of matchesOf(maskNested(sentence), / \(\ufffc+\)|（\ufffc+）/g)) {
    kept += sentence.slice(start, match.index);
    start = match.index + match[0].length;
  }
  return kept + sentence.slice(start);
}

interface Cut {
  index: number;
  /** How clean the cut is. A cleaner one beats a somewhat longer one. */
  weight: number;
  close: (text: string) => string;
}

/** A stop, a comma, or the space before a word that joins. */
const BOUNDARY =
  /([;:] |[；：]| [—–-] | -- |—+)|(, |[，、])| (?=(?:including|such as|so that|because|which|while|using|via|without|with|across|through|rather than|instead of|by \w+ing|to (?:ensure|avoid|prevent|enable|keep)|that|for|and|or|включая|чтобы|для|и) |(?:and|or), )/g;
const OPENS_CONDITION =
  /^(?:(?:if|when|whenever|before|after|once|while|unless|although|because|since|for|given|in|on|to|as|если|когда|перед|после)\s|如果|若|当|在)/i;
const OPENS_CLAUSE =
  /^(?:which|where|while|so|but|then|because|since|including|such as|with|without|especially|not|plus|e\.g|i\.e|each|котор\S+|чтобы|но|а|включая)[ .]/i;
/** A thought is not finished on one of these. */
const UNFINISHED =
  /(?:^|\s)(?:an?|the|of|to|in|on|at|by|as|is|are|be|for|with|and|or|but|that|when|if|so|not|use|used|both|either|such|only|then|must|should|ensures?|means?|include[sd]?|including|containing|following|like|table|e\.g\.?|i\.e\.?|и|в|на|с|для)$/i;
/** Nor inside a clause that holds up the one it interrupts: "or, when that is too heavy, ...". */
const INTERRUPTS = /\s(?:and|or|but|that|which|и|или|но)(?:,| (?:if|when|unless|если|когда)) /i;
const INTERRUPTED = new RegExp(`${INTERRUPTS.source}[^,;:]*$`, "i");
const SHORTEST_THOUGHT = 16;

/** Where a long sentence can stop: at a semicolon or dash, much later at a comma, and failing those at a word. */
export function clauseEnds(sentence: string, longest: number): number[] {
  const isStop = (end: number): boolean =>
    (end > SHORTEST_THOUGHT * 8 ? /^(?:[,;，；]| ?[—–])/ : /^(?:[;；]| ?[—–])/).test(sentence.slice(end));
  const ends = findCuts(sentence)
    .map(({ index }) => index)
    .filter((end) => end > SHORTEST_THOUGHT * 3 && end < longest && isStop(end));
  // `longest` is generous, so a stop near it may not fit.
  if (ends.some((end) => end < longest * 0.6)) return ends;
  return matchesOf(sentence.slice(0, longest), /[,;]? |[，、]/g)
    .map(({ index }) => index)
    .filter((end) => end > SHORTEST_THOUGHT * 12 && !UNFINISHED.test(sentence.slice(end - 12, end)));
}

/** The places where a sentence can end early, in order. */
function findCuts(sentence: string): Cut[] {
  const masked = maskNested(sentence);
  // "If X, do Y" says nothing until its main clause has begun.
  let mainClause = OPENS_CONDITION.test(masked) ? masked.search(/, |，|: | — /) + SHORTEST_THOUGHT / 2 : 0;
  const isSeries = /[;；][^;；]*[;；]/.test(masked);
  const isInterrupted = INTERRUPTS.test(masked);
  const cuts: Cut[] = [];
  let commas = 0;
  for (const { 0: mark, 1: stop, 2: comma, index } of matchesOf(masked, BOUNDARY)) {
    const after = masked.slice(index + mark.length, index + mark.length + 120);
    let cut: Cut;
    if (stop) {
      commas = 0;
      const close = isSeries && /[;；]/.test(mark) ? closeEnumeration : closeSentence;
      cut = { index, weight: /[:：]/.test(mark) ? 0.55 : 1.6, close };
    } else if (!comma) {
      const joinsItems = /^(?:and|or|и),? /.test(after);
      if (joinsItems && /\b(?:between|both|either)\b/.test(masked.slice(Math.max(0, index - 80), index))) continue;
      cut = {
        index,
        weight: joinsItems ? 0.5 : 0.65,
        close: joinsItems || commas > 0 ? closeEnumeration : closeSentence,
      };
    } else if (mark === "，" || OPENS_CLAUSE.test(after)) {
      commas = 0;
      cut = { index, weight: 1.25, close: closeSentence };
    } else {
      const isEnumeration = mark === "、" || commas > 0 || /^[^;:—]*?(?:, | and | or | и )/.test(after);
      cut = { index, weight: commas > 0 ? 1 : 0.8, close: isEnumeration ? closeEnumeration : closeSentence };
      if (index > mainClause) commas++;
    }
    const isLongEnough = index >= (mark.charCodeAt(0) > 0x3000 ? SHORTEST_THOUGHT / 2 : SHORTEST_THOUGHT);
    const isFinished =
      isLongEnough &&
      index > mainClause &&
      !UNFINISHED.test(sentence.slice(Math.max(0, index - 12), index)) &&
      (stop || !isInterrupted || !INTERRUPTED.test(masked.slice(Math.max(0, index - 100), index)));
    if (isFinished) cuts.push(cut);
    const laterCondition = stop ? /^(?:if|when|unless) [^,]*/i.exec(after) : null;
    if (laterCondition) mainClause = index + mark.length + laterCondition[0].length + SHORTEST_THOUGHT / 2;
  }
  return cuts;
}

/** The last resort: whole words and code spans, then characters, with an ellipsis to own up to it. */
function cutAtWord(line: string, budget: Budget): string {
  const reach = budget.tokens * MAX_CHARACTERS_PER_TOKEN;
  const masked = maskNested(line.slice(0, reach + 2000)).slice(0, reach);
  const ends = [...masked.matchAll(/ |(?<=\p{Script=Han})/gu)]
    .map((match) => match.index)
    .filter((end) => !UNFINISHED.test(line.slice(Math.max(0, end - 12), end)));
  const words = budget.longest(ends.length, (size) => `${trimPunctuation(line.slice(0, ends[size - 1]))}…`);
  if (words && words.text.length > budget.tokens) return words.text;

  const characters = [...line.slice(0, reach).replaceAll("`", "")];
  return (
    budget.longest(characters.length - 1, (size) => `${characters.slice(0, size).join("").trimEnd()}…`)?.text ?? "…"
  );
}
