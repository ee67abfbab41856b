import {
  BAD_EXAMPLE_WORDS,
  CHINESE_CONDITION_WORDS,
  CONDITION_WORDS,
  GOOD_EXAMPLE_WORDS,
  RULES_WORDS,
  STEP_WORDS,
} from "@skillpress/model/markdown/cue-words";
import { maskNested } from "@skillpress/model/markdown/sentences";

// What the wording of a passage or heading says about its use, in English, Chinese and Russian.

/** Patterns for the start of a text, past any emoji or bullet. Unicode classes would make them several times slower. */
const opening = (source: string): RegExp =>
  new RegExp(`^[ !#-@[-_\\u2000-\\u201b\\u201d-\\u2bff\\ud83c-\\ud83e\\udc00-\\udfff\\ufe0f]{0,5}(?:${source})`, "i");
/** A word or two used as a label, as in "Fix: ..." or "Wrong (no index)". */
const label = (words: string): string => `(?:${words})(?: \\S+)?(?:$|[:：（]| [(—–-])`;

export const CONDITION = opening(`(?:${CONDITION_WORDS}|once|for|in case|для)[ ,]|${CHINESE_CONDITION_WORDS}|对于`);
/** Makes sense only after the text before it. */
export const LEANS_BACK = opening(
  "(?:it|its|they|their|this(?! (?:skill|agent|guide|file|document|command))|these|that|those|such|both|either|each|the same|otherwise|then|next|finally|also|and|or|but|so|however|instead|here|why|result|output|after|now|это|эти|иначе|затем|но|также)(?![a-zа-яё])|这|该|此|否则|然后|但",
);
/** Limits or reverses the text before it, which must not be shown without it. */
export const QUALIFIES = opening(
  "(?:but|however|otherwise|unless|except|(?:the |one )?(?:only |one |sole )?exceptions?|instead|only|if not|caveat|но|однако|иначе|кроме|исключение)(?![a-zа-яё])|但|否则|除非|例外",
);
export const POINTS_AHEAD =
  /\b(?:below(?! (?:\d|the|an?)\b)|the following|this (?:table|template|checklist|format)|as follows|what follows)\b|以下|如下|下面|ниже|следующ/i;
/** Points ahead where a list, table or code comes next, and otherwise back. */
export const THESE = /\bthese\b|这些|(?<![а-яё])эти[хм]?(?![а-яё])/i;
/** Words that may narrow an order given earlier in the same paragraph. */
export const LIMITS =
  /\b(?:only|unless|except|if|when|until|already|otherwise|however)\b|如果|除非|仅|只有|否则|已经|(?<![а-яё])(?:если|только|кроме|когда|иначе|уже)(?![а-яё])/gi;
/** Its first sentence gives the exceptions to what comes before it. */
export const GIVES_EXCEPTIONS =
  /^[^.。]{0,80}(?:\b(?:only (?:when|if)|unless|except)\b|除非|仅当|только (?:если|когда))/i;
/** Says what a text is about, and nothing of its subject. */
export const STATES_PURPOSE = opening(
  "this (?:\\S+ )?(?:document|guide|file|reference|page|section) (?:describes|covers|provides|explains|contains|lists|outlines)|本文档?(?:介绍|描述|说明)|(?:этот|данный) (?:документ|раздел) (?:описывает|содержит)",
);
export const POINTS_AWAY = /\b(?:above|below|earlier|previous|(?:step|phase|stage) \d)|上述|上面|выше/i;
/** Its first sentence is about something named before it. */
export const POINTS_BACK = /^[^.。]{0,80}(?:\b(?:this(?! (?:skill|agent|command))|these)\b| эт[аиоу]|这|此)/i;

export const BAD_EXAMPLE = new RegExp(
  `^(?:[❌✗✘]|🚫)|${opening(label(`${BAD_EXAMPLE_WORDS}|don['’]t|错误`)).source}`,
  "i",
);
export const GOOD_EXAMPLE = new RegExp(`^[✅✓✔]|${opening(label(`${GOOD_EXAMPLE_WORDS}|do|prefer|正确`)).source}`, "i");
const ALERT =
  "important|critical|warning|caution|danger|attention|重要|警告|注意|важно|внимание|осторожно|предупреждение|критично";
/** Labelled by its author as not to be missed. */
export const WARNING = opening(`(?:${ALERT})(?:\\]|!|！)|${label(`(?:${ALERT})(?:提示|事项)?`)}|⚠`);
export const SYMPTOMS = opening("(?:the )?(?:symptoms?|problem|(?:root )?causes?)\\b|症状|原因|симптом|причин");
export const FIX = opening(
  label(
    "(?:the )?(?:fix(?:es)?|solutions?|remedy|remediation|resolution|workaround|mitigation|instead)|解决方[案法]|解决|修复|решение|исправление",
  ),
);

export const STEP = new RegExp(`^(?:(?:${STEP_WORDS}) ?\\d|第.{1,2}(?:步|阶段)|\\d{1,2}[.)] )`, "i");
export const PROCEDURE_HEADING =
  /\b(?:steps|workflow|process|procedure|instructions|approach|quick start|checklist)\b[^a-z]*$|^(?:the )?(?:steps|workflow|process|procedure)(?: ?[:(—-]| to | for )|步骤|流程|шаги|порядок|процесс/i;
export const RULES_HEADING = opening(
  `(?:\\S+ ){0,2}(?:${RULES_WORDS}|non-negotiables?|hard-gate)(?:$|[:：]| [(—–-])|(?:never|always|must(?: not)?|do not|don['’]ts|forbidden)(?: do)?:?$|(?:when not to|do not) use|what (?:\\S+ ){1,3}(?:cannot|not) do|out of scope|.{0,4}(?:规则|约束|铁律|红线|禁止)|правила|ограничения|запрещено`,
);
/** Its items name a fault first and the cure later, so half of one is no use. */
export const PROBLEMS_HEADING =
  /pitfall|mistake|anti-?pattern|troubleshoot|gotcha|issues|problems|errors|failure|red flag|问题|错误|ошибк|проблем/i;
/** Says little that a description has not, or sends the reader elsewhere. */
export const BACKGROUND_HEADING = opening(
  "(?:when to (?:use|apply|activate)|use (?:\\S+ ){0,3}when|triggers?\\b|(?:\\S+ )?purpose|context|background|introduction|announce|examples?\\b|(?:\\S+ )?(?:resources|references|reading)$|related|additional|see also|触发|适用场景|参考|示例|когда использовать|ссылки)",
);

export const EXAMPLE_HEADING = opening("(?:\\S+ )?examples?\\b|示例|пример");

const ANY_ORDER = /[Nn]ever|[Mm]ust n|MUST|N(?:EVER|OT|'T)|ALWAYS|严禁|绝不|禁止|不得|切勿|икогда|апрещ|НИКОГДА|ЗАПРЕЩ/;
const SHOUTED = /(?<![\w/])(?:NEVER|MUST NOT|DO NOT|Do NOT|DON'T) |严禁|绝不|НИКОГДА|ЗАПРЕЩ/;
/** "Never" in the middle of a clause mostly describes ("it never returns"), so it does not count. */
const ORDER =
  /(?:^|[.:;—–|] |\b[Yy]ou )[Nn]ever (?!\w+(?:[^s]s|[^e]ed)\b)|\b[Mm]ust n(?:ot|ever) |\b(?:MUST|ALWAYS) |禁止|不得|切勿|[Нн]икогда не|[Зз]апрещ/;

/** 2 for a prohibition in capitals, 1 for another firm order, else 0. Code, brackets and quotations do not count. */
export function strengthOf(prose: string): number {
  if (!ANY_ORDER.test(prose)) return 0;
  const masked = maskNested(prose);
  return SHOUTED.test(masked) ? 2 : Number(ORDER.test(masked));
}
