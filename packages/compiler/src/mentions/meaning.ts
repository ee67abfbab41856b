import { matchesOf, oneLine } from "@skillpress/model/text";
import type { Place } from "./place.ts";
import type { Spelling } from "./spelling.ts";

// What an author means by naming another skill, told by the wording in English, Chinese and Russian.

export interface Meaning {
  type: "requires" | "alternative" | "related";
  /** False where nothing in the wording says so, and it is `related` for want of more. */
  isStated: boolean;
  /** The case in which it holds. */
  when?: string | undefined;
}

/** A mention's sentence without its marks, on either side of the name. */
export interface Sentence {
  before: string;
  after: string;
}

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "iu");

/** In characters, on each side of the name. */
const QUOTE_REACH = 140;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?][*"”)]*\s+(?=\S)|[。！？]/g;
/** What may stand between a verb and the name: articles, "skill", and the earlier names of a list. */
const UP_TO_NAME = String.raw`(?: (?:the|a|an|our|one|\d+|your|this|sub-?agent|agent|skill|slash|command|tool|on|to|from|in|with|via|of|both|either|its|each))*:?(?: [\w:/-]+(?: \([^)]*\))?(?:,| or| and|, and|, or| \+| /(?= )))* ?(?:[\w.-]*[:/@$])*$`;
const verbs = (words: string): string => String.raw`(?<![\p{L}-])(?:${words})${UP_TO_NAME}`;

/** A sample of how to write something, and no order. */
const SHOWS_WORDING = /^\W*(?:[✅❌]|(?:good|bad|example|announce[\w ]*):)/iu;
const DEMANDS = anyOf(
  "required (?:sub-?skill|background|skill|reading)",
  "必[须需](?:先)?(?:使用|调用|加载)",
  "обязательн",
);
const ORDERS = anyOf(
  verbs(
    "use|using|(?:re-?)?run|running|invoke|invoking|(?:pre)?load|loading|call|dispatch|spawn|launch|activate|follow|following|apply|applies|read|execute|delegate|hand (?:it )?off|handoff|pass (?:\\S+ ){1,3}to|transition|proceed|continue|trigger|per|via|through|according|requires?|needs?|depends|builds on|assumes|consult|start|complete|adopt",
  ),
  `(?:apply|adopt|follow|use) the .{3,40} (?:defined |described )?(?:in|from)${UP_TO_NAME}`,
  "(?:使用|调用|运行|加载|执行|通过|按照|遵循|交给|依赖|先用)[^，。；]{0,4}$",
  String.raw`(?:использу|примен|запус|вызов|вызыва|загруз|следу|переда|требует)\p{L}*(?: \p{L}+){0,2} ?[/@]?$`,
);
const ORDERS_AFTER = anyOf(
  String.raw`^\S*(?: skill| agent)? ?[-—–:] (?:always )?(?:invoke|load|run|must)\b`,
  String.raw`^\S*(?: skill)? (?:must|is required|first\b)`,
);
const OPTIONAL = anyOf(
  String.raw`\b(?:can|could|may|might|optional(?:ly)?|consider|suggest|recommend|offer|e\.g\.|such as|for example|next steps?|(?:tell|inform|remind) (?:the user|them))\b[^;]{0,50}$`,
  String.raw`\b(?:when|after|while|before|by|users?|they|it|that|who) (?:using|running|run|use|invoking|invoke)\b[^;,]{0,30}$`,
  String.raw`\b(?:handoff|hand-off|call|request|run|trigger) from\b[^;,]{0,30}$`,
  "可以|可选|建议|можно|по желанию",
);
const FORBIDS = anyOf(
  String.raw`\b(?:do not|don['’]t|never|no need to|without|not)\b[^;,—]{0,30}$`,
  "不要|无需|禁止",
  "(?:^| )не ",
);
const EXCLUDES = anyOf(
  String.raw`^\W*(?:not|never|do not|don['’]t|skip)\b.*(?:[(→]|\b(?:use|see|is|to) )[\w:/@-]*$|\bnot (?:for|to be used|intended|meant)\b|\b(?:do|does|is|are) not (?:use .{0,20}(?:for|when|if)|own|cover|handle|replace)\b|\bdoesn['’]t (?:own|cover|handle)|\bout of scope|\bwrong skill|[,—] not\b[^;]*\([\w:/@ -]*$`,
  String.raw`^\W*no \w[^;]{0,60}[—–;] ?use [\w:/@-]*$`,
  "不适用|不用于|不负责|不处理|不要用",
  "не для |не подходит|не предназнач",
);
const HANDS_OVER = anyOf(
  `(?:that['’]s|that is|those are|it['’]s)(?: what)?${UP_TO_NAME}`,
  verbs(
    "handled by|belongs? (?:to|in|downstream in)|vs\\.?|versus|prefer|switch to|redirect(?: \\S+){0,2}|route(?: \\S+){0,2} to|defer(?: \\S+){0,2} to|leave(?: \\S+){1,4} to|instead,?(?: \\w+)?|instead of|rather than|unlike|otherwise,? use|better (?:served|handled) by",
  ),
  "改用|而不是|转交|请转|вместо|иначе",
);
const HANDS_OVER_AFTER = anyOf(
  String.raw`^[^;.]{0,45}\b(?:instead|not (?:here|this))\b|^['’]s (?:job|territory|domain|responsibility|concern)`,
  String.raw`\bthis (?:skill|agent|one) (?:only|covers only|does not|doesn['’]t|assumes|stops|is (?:only|not))|\bthis skill doesn`,
  "^[^，。]{0,6}(?:代替|替代)|^[^.]{0,30}вместо",
);
const POINTS = anyOf(
  verbs("use|see|prefer|try|consult|choose|pick|go|reach for|load|run|→|->"),
  "(?:使用|请用|参见|用)[^，。；]{0,3}$",
  "(?:использу|смотри|см\\.)\\p{L}*(?: \\p{L}+)? ?$",
);
const FOR_CASE =
  /(?:^|[;(—:] ?|, (?:and|but) )(?:for|to|if (?:you|the user) (?:only |just )?(?:needs?|wants?|are|is|ha(?:ve|s))|для|对于|如需|如果需要) ?([^;]{2,160}?)[,，:]? ?\(?(?:→ ?|-> ?|— ?)?(?:please |just )?(?:use|see|read|prefer|try|consult|choose|go|reach|load|run|использу|смотри|см\.|请?使用|请用|参见|→|->)/iu;
const CASE_AFTER = /^\S*(?: (?:skill|agent|command))?(?: instead)? (?:for|when|if|для|если|когда) ([^;.)]{2,160})/iu;
const CONDITION =
  /(?:^|[;:—] )(?:only )?(?:if|when|unless|on|если|когда|如果|若|当) ?([^;]{3,160}?)[,，:](?![^(]*\))/iu;

/** The words that hand over to the name, which are no part of the case. */
const LEADS_TO_NAME =
  /(?:^|[ ,]+)(?:use|see|try|prefer|instead|unlike|vs|belongs?|route|handled|defer|that['’]?s?)\b.*$/i;
const MAX_CASE = 160;

const RELATED_HEADING = anyOf(
  String.raw`\b(?:related|see also|integrat\w+|works (?:well )?with|pairs? (?:well )?with|complement\w*|collaborat\w+|resources|further|next steps?|(?:called|used) by)\b|^references`,
  "相关|另见|参见|配合|связан|см\\. также",
);
const ALTERNATIVE_HEADING = anyOf(
  String.raw`\b(?:not to use|not use|not for|ignore|boundar(?:y|ies)|out of scope|non-goals|distinctions?|alternatives?|instead|redirect|which (?:skill|agent|one)|vs\.?|versus)\b`,
  "不适用|边界|替代|альтернатив|когда не ",
);
const REQUIRED_HEADING = anyOf(
  String.raw`\b(?:prerequisites?|dependenc(?:y|ies)|depends|requires?|required|activate|invoke|load|preload)\b`,
  "前置|依赖|зависимост|требован",
);
/** The first column of such a table says what not to do. */
const MISTAKES_HEADER = /^\W*(?:(?:common )?mistake|anti-?pattern|pitfall|wrong|bad\b|don['’]t)|^\|\s*(?:错误|ошибк)/i;
const CHOICE_HEADER = anyOf(
  String.raw`^\W*(?:if|when|situation|scenario|need|goal|task|intent|request|signal|symptom|use case|case|problem|question|you|user|what|want)`,
  String.raw`\b(?:use|use when|instead|route|go to|right skill|best for)\s*\|`,
  "场景|需求|情况|когда|задача|ситуация",
);

export function sentenceAt(place: Place): Sentence {
  const { before, after, part } = place;
  const plain = (text: string): string => text.replace(/\]\([^)]*\)|[`*[\]"“”]/g, "");
  // Within a link's target, the link's text says nothing of what is to be done with it.
  const target = /\[[^\]]*\]\([^)]*$/.exec(before);
  if (target)
    return sentenceAt({ ...place, before: before.slice(0, target.index), after: after.replace(/^[^)]*\)/, "") });
  if (part === "row") return { before: plain(before), after: plain(after) };
  const start = matchesOf(before, SENTENCE_END).at(-1);
  const end = matchesOf(after, SENTENCE_END)[0];
  const opening = before.slice(start ? start.index + start[0].length : 0).replace(/^description: [>|+-]* ?/, "");
  return { before: plain(opening), after: plain(after.slice(0, end?.index)) };
}

/** The sentence as evidence, cut to what is near the name. */
export function quote({ before, after }: Sentence, name: string): string {
  const opening = before.length > QUOTE_REACH ? `…${before.slice(-QUOTE_REACH).replace(/^\S*/, "")}` : before;
  const ending = after.length > QUOTE_REACH ? `${after.slice(0, QUOTE_REACH).replace(/\s*\S*$/, "")}…` : after;
  return oneLine(opening + name + ending);
}

/** The Y of "If Y, read X", "For Y, see X" or "Read X when Y". */
export function conditionOf({ before, after }: Sentence): string | undefined {
  return (CONDITION.exec(before) ?? FOR_CASE.exec(before) ?? CASE_AFTER.exec(after))?.[1];
}

/** Whether what follows is only offered, or is forbidden. */
export function isOptional(before: string): boolean {
  return OPTIONAL.test(before) || FORBIDS.test(before);
}

export function readMeaning(place: Place, { runs }: Spelling): Meaning {
  const { before, after } = sentenceAt(place);
  const [heading = "", outer = ""] = place.headings;
  const under = (pattern: RegExp): boolean => pattern.test(heading) || (/[:：*]$/.test(heading) && pattern.test(outer));
  const condition = CONDITION.exec(before)?.[1];
  const requires: Meaning = { type: "requires", isStated: true, when: condition };
  const related: Meaning = { type: "related", isStated: true };
  const alternative = (when: string | undefined): Meaning => ({
    type: "alternative",
    isStated: true,
    when: when?.trim(),
  });
  const forCase = FOR_CASE.exec(before)?.[1];
  const firstCell = place.part === "row" ? /^\s*\|([^|]+)\|/.exec(before)?.[1] : undefined;
  const ownCase = (): string | undefined =>
    forCase ?? CASE_AFTER.exec(after)?.[1] ?? condition ?? firstCell ?? excludedCase(before);
  const cell = before.slice(before.lastIndexOf("|") + 1);

  if (SHOWS_WORDING.test(before)) return { type: "related", isStated: false };
  if (DEMANDS.test(before) || (runs && !under(ALTERNATIVE_HEADING))) return requires;
  if (HANDS_OVER.test(cell) || HANDS_OVER_AFTER.test(after) || EXCLUDES.test(before)) return alternative(ownCase());
  if (place.part === "description" && POINTS.test(before) && (forCase || condition || CASE_AFTER.test(after))) {
    return alternative(ownCase());
  }
  if (under(ALTERNATIVE_HEADING) || (place.part === "item" && /^not\b/i.test(place.before.replace(/^\W+/, ""))))
    return alternative(ownCase());
  if (
    forCase &&
    POINTS.test(before) &&
    !/\b(?:load|run)\b/.test(before.slice(-30)) &&
    !place.isNumbered &&
    !/^(?:to|.*[;:] to) /i.test(before)
  ) {
    return /\bsee\b|参见|см\./i.test(before.slice(-30)) && /detail|more|full|complete|background|example/i.test(forCase)
      ? related
      : alternative(forCase);
  }
  if (CHOICE_HEADER.test(place.header) && !under(RELATED_HEADING)) {
    const cells = `${before}${after}`.split("|").map((text) => text.trim());
    return alternative(cells.filter(Boolean).sort((a, b) => Number(cell.includes(a)) - Number(cell.includes(b)))[0]);
  }
  if (MISTAKES_HEADER.test(place.header) && before.split("|").length < 3) return related;
  // In "a change by X must be logged", it is not X that must.
  if (ORDERS_AFTER.test(after) && !/\b(?:by|of|from) [\w:/@-]*$/.test(before)) return requires;
  if (under(RELATED_HEADING) && !/^(?:always|must|first)\b/i.test(before)) return related;
  if (ORDERS.test(cell)) return isOptional(cell) ? related : requires;
  const opensEntry = /^[\s|]*(?:[\w-]+:|\/)?$/.test(before) && (place.part === "item" || place.part === "row");
  if (opensEntry && (under(REQUIRED_HEADING) || place.isNumbered)) return requires;
  return { type: "related", isStated: opensEntry && /skills?\b|agents?\b|技能|навык/i.test(heading + place.header) };
}

/** The Y of "Not for Y (use X)", or of "Y (handled by X)". */
function excludedCase(before: string): string | undefined {
  const clause = before
    .replace(/[(;—–:,] ?(?:[\w'’]+ ){0,3}[\w:/@-]*$/, "")
    .split(/[;()|]/)
    .findLast((text) => /\p{L}{3}/u.test(text));
  const words = clause
    ?.replace(/^.*\bnot (?:use (?:\w+ ){0,2})?(?:for |when )?|^\W*(?:or |and )?/i, "")
    .replace(LEADS_TO_NAME, "");
  return words && words.length <= MAX_CASE ? words : undefined;
}
