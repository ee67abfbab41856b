import type { Block, ListItem } from "../lower/block.ts";
import { headingLabel, isBoldLabel, proseOf, withoutCheckbox } from "./blocks.ts";
import { fingerprint, isLeadIn, joinSentences, maskNested, splitSentences, trimPunctuation } from "./sentences.ts";

/** Something that the text orders or forbids, worded to stand alone. */
export interface Constraint {
  text: string;
  /** The part of `text` that is quoted from the block, without added context. */
  sentence: string;
  /** The fingerprint of `sentence`. */
  key: string;
  strength: number;
  block: Block;
}

const CLAUSE_START = String.raw`(?:^[^\p{L}]{0,4}|[:;,—–] |\b(?:and|but|so|you|should) )`;
const cue = (source: string, flags = "iu"): RegExp => new RegExp(source, flags);

/** Strongest first. "Never" in the middle of a clause mostly describes ("it never returns"), so it does not count. */
const CUES: [strength: number, pattern: RegExp][] = [
  [6, /\b(?:NEVER|MUST NOT|DO NOT|DON'T|SHALL NOT|FORBIDDEN)\b|^NO [A-Z]{2}|严禁|绝不|绝对不|НИКОГДА|ЗАПРЕЩ/u],
  [
    5,
    cue(
      String.raw`(?:^[^\p{L}]{0,4}|[:;—–] |\byou )never (?!\w+(?:[^s]s|[^e]ed)\b)|\bmust (?:not|never)\b|禁止|不得|切勿|никогда не|запрещ`,
    ),
  ],
  [4.5, /\b(?:MUST|ALWAYS|SHALL)\b|ОБЯЗАТЕЛЬНО|ВСЕГДА/u],
  [
    4,
    cue(
      String.raw`(?:^[^\p{L}]{0,4}|[:;,—–] |\bbut )(?:do not|don['’]t) (?!have|know|need)|不要|不允许|不可以|нельзя|не долж`,
    ),
  ],
  [
    3,
    cue(
      String.raw`${CLAUSE_START}(?:always|never) (?!["“]|for |\w+(?:[^s]s|[^e]ed)\b)|(?<!\b(?:that|which)(?: you)? )\bmust\b|\b(?:is|are) (?:forbidden|prohibited|mandatory)|必须|务必|始终|обязательно|всегда|долж(?:ен|на|но|ны)`,
    ),
  ],
];
const ANY_CUE =
  /never|must|always|shall|do not|don['’]t|forbidden|prohibited|mandatory|^no |严禁|绝不|绝对不|禁止|不得|切勿|不要|不允许|不可以|必须|务必|始终|никогда|запрещ|нельзя|долж|обязательно|всегда/i;

/** A label that gives the items under it their sense: without it, "Skip the tests" would read as an order. */
const POLARITY =
  /^[^\p{L}]{0,4}(?:(?:you |what )?(?:never|always|must(?: not| never)?|do not|don['’]?ts?|not to do|forbidden|prohibited)(?: do)?(?: this| these)?|禁止\S{0,4}|严禁|不要|必须|绝不|никогда|нельзя|запрещено|всегда)$/iu;
const RULES_HEADING =
  /^(?:(?:the|hard|key|core|critical|golden|iron|important|safety|mandatory|strict|behaviou?ral|output) ){0,2}(?:rules?|laws?|constraints|guardrails|invariants|non-negotiables?)\b|^(?:核心|强制|硬性|基本|重要|安全)?(?:规则|约束|铁律|红线)$|^(?:правила|ограничения)/i;
/** Under these labels the text quotes or describes what goes wrong. */
const NOT_ORDERS = /^(?:examples?|good|bad|wrong|symptoms?)\b|when (?:not )?to use|^use (?:\S+ ){0,3}when$/i;
const LEANS_BACK =
  /^(?:it|its|they|this|these|that|those|otherwise|then|if so|if not|but|so)\b|^\S+(?: \S+){0,2} (?:it|them|this|that|one)[.!]?$/i;
/** "Must run on one worker" and "Do not use these" make sense only under their heading. */
const NEEDS_SUBJECT = /^(?:[\w-]+ - )?must\b|^(?:\S+ ){0,4}(?:it|them|these|this|they)\b/i;
const TERSE = /^(?:[!-~]+ ){0,4}[!-~]+$/;
/** A heading that adds no context to a rule. */
const GENERAL_HEADING =
  /rules|constraints|anti-patterns|practices|guidelines|principles|notes|tips|remember|important|red flags|overview|mistakes|pitfalls/i;
const LONGEST = 600;
/** One rule of this length costs as much as four plain ones. */
const WORDY = 280;

function strengthOf(sentence: string): number {
  if (sentence.length > LONGEST || !ANY_CUE.test(sentence) || /[?？]$/.test(sentence)) return 0;
  const masked = maskNested(sentence);
  return CUES.find(([, pattern]) => pattern.test(masked))?.[0] ?? 0;
}

/** Every hard constraint in the blocks, once, strongest first and then in source order. */
export function findConstraints(blocks: readonly Block[], title: string): Constraint[] {
  const found = new Map<string, Constraint>();
  const ownHeading = headingLabel(title.slice(0, LONGEST));
  let heading = ownHeading;
  let inRules = RULES_HEADING.test(heading);
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index] as Block;
    if (block.type === "heading") {
      heading = headingLabel(block.prose.slice(0, LONGEST));
      inRules = RULES_HEADING.test(heading);
      continue;
    }
    const add: Collect = (sentence, strength, label = "") => {
      const key = sentence.length + label.length > LONGEST ? "" : fingerprint(sentence);
      if (key === "" || found.has(key)) return;
      const isVague = label === "" && NEEDS_SUBJECT.test(sentence);
      const isTopical =
        heading !== ownHeading &&
        heading.length < 50 &&
        !inRules &&
        !GENERAL_HEADING.test(heading) &&
        !POLARITY.test(heading);
      const context = label || (isTopical && (isVague || TERSE.test(sentence)) ? heading : "");
      const text = context ? `${context}: ${sentence}` : sentence;
      found.set(key, {
        text,
        sentence,
        key,
        strength: strength + (inRules ? 1.25 : 0) - (isVague ? 1.5 : 0) - (text.length > WORDY ? 1.5 : 0),
        block,
      });
    };
    if (block.type === "list") {
      const previous = blocks[index - 1];
      const hasLeadIn = previous !== undefined && (isLeadIn(proseOf(previous)) || isBoldLabel(previous));
      const label = hasLeadIn ? lastSentence(proseOf(previous)) : heading;
      if (!NOT_ORDERS.test(label)) collectItems(block.items, label, hasLeadIn, inRules, add);
    } else if (block.type === "code") {
      // A law set in a plain fence for emphasis.
      const law = block.language === "" && /^[A-Z][A-Z ,'-]{15,120}\.?$/.test(block.code.trim());
      if (law && strengthOf(block.code.trim()) > 0) add(block.code.trim(), 6);
    } else if (block.type !== "table" && !isBoldLabel(block)) collectProse(block.prose, add);
  }
  return [...found.values()].sort((a, b) => b.strength - a.strength);
}

type Collect = (sentence: string, strength: number, label?: string) => void;

function lastSentence(prose: string): string {
  return trimPunctuation(splitSentences(prose.slice(-LONGEST)).at(-1) ?? "");
}

/** Returns whether the prose held a constraint. */
function collectProse(prose: string, add: Collect, label = ""): boolean {
  if (!ANY_CUE.test(prose)) return false;
  const sentences = splitSentences(prose);
  // In "If X: do this. Do not do that.", the opening condition governs the whole paragraph.
  const opening = sentences[0] ?? "";
  const condition = CONDITION.test(opening)
    ? opening.slice(0, Math.max(0, maskNested(opening).search(/[,:] |[，：]/)))
    : "";
  const runs: { first: number; last: number; strength: number }[] = [];
  for (const [index, sentence] of sentences.entries()) {
    const strength = isLeadIn(sentence) ? 0 : strengthOf(sentence);
    if (strength === 0) continue;
    const previous = sentences[index - 1];
    const leans = previous !== undefined && (LEANS_BACK.test(sentence) || CONDITION.test(previous));
    const run = runs.at(-1);
    if (leans && run?.last === index - 1)
      Object.assign(run, { last: index, strength: Math.max(strength, run.strength) });
    else runs.push({ first: leans ? index - 1 : index, last: index, strength });
  }
  for (const { first, last, strength } of runs) {
    const text = joinSentences(sentences.slice(first, last + 1));
    add(text, strength, first > 0 && condition && !CONDITION.test(text) ? condition : label);
  }
  return runs.length > 0;
}

const CONDITION = /^(?:if|when|unless|如果|若|если)/i;

function collectItems(
  items: readonly ListItem[],
  label: string,
  isLeadInLabel: boolean,
  inRules: boolean,
  add: Collect,
): void {
  const pending = [{ items, label, introduces: isLeadInLabel }];
  for (const list of pending) {
    const isPolarity = POLARITY.test(list.label);
    const labelStrength = isPolarity
      ? Math.max(3, strengthOf(`${list.label} do`))
      : list.introduces
        ? strengthOf(list.label)
        : 0;
    const isCondition = list.introduces && CONDITION.test(list.label);
    if (labelStrength > 0 && !isPolarity) {
      // "A report must have:" is one requirement, however many parts it lists.
      add(`${list.label}: ${list.items.map((item) => trimPunctuation(item.prose)).join("; ")}`, labelStrength);
      continue;
    }
    for (const item of list.items) {
      const prose = withoutCheckbox(item.prose);
      const first = isPolarity || inRules ? (splitSentences(prose)[0] ?? "") : "";
      if (item.items.length > 0) pending.push({ items: item.items, label: lastSentence(prose), introduces: true });
      if (isPolarity && first && strengthOf(first) === 0) add(first, labelStrength, list.label);
      else if (!collectProse(prose, add, isCondition ? list.label : "") && inRules && first && !isLeadIn(first)) {
        add(first.length < 30 ? prose : first, 2);
      }
    }
  }
}
