/** A description in two parts, both in the author's words and order. */
export interface Scope {
  /** What the skill is for: the description without its boundaries. */
  purpose: string;
  /** The sentences and clauses that say what it is not for, each with any "use Y instead" that it holds. */
  boundaries: string[];
}

const anyOf = (...patterns: string[]): string => `(?:${patterns.join("|")})`;

const SELF = "(?:(?:this skill|this agent|this|it) )?";
const APPLY = "(?:use|invoke|trigger|activate|apply|load|run|call)";
/** These open a boundary at the start of any clause. "Do not use mocks" is a rule, so the verb needs "for" or the like. */
const ENGLISH = anyOf(
  `${SELF}(?:is )?(?:not|never|isn['’]t) (?:(?:intended|meant|designed|suitable|suited|needed|(?:to be )?used) )?(?:for|when|if)\\b`,
  `(?:do not|don['’]t|never) ${APPLY}(?: this(?: skill| agent)?| it)?(?::| (?:for|when|if|on|to|in|with|as|unless|during|outside|just|merely)\\b)`,
  `${SELF}(?:should|must) not (?:be (?:used|invoked|triggered)|trigger)`,
  `${SELF}(?:does not|doesn['’]t) (?:cover|handle|apply|support|include|replace|trigger)`,
  "(?:skip|avoid)(?: this(?: skill)?| it| using(?: this| it)?)?(?: only)?(?::| (?:for|when|if)\\b)",
  "when not to use|negative triggers?|out of scope|(?:excludes|excluding|except (?:for|when))\\b",
);
const RUSSIAN = anyOf(
  "не (?:для|при|когда) ",
  "не (?:следует |нужно |надо )?(?:использ|примен|активир|вызыва|запуска)\\p{L}*(?: этот \\p{L}+| его)?(?::|,? (?:для|при|если|когда|в|на) )",
  "не (?:предназнач|подходит|покрывает|охватывает|относится)",
);
const CHINESE = anyOf(
  "(?:[本此该](?:技能| ?skill ?))?(?:不适用|不适合|不用于|不负责|不处理|不涉及|不包[括含]|不支持|不覆盖|不触发)",
  "(?:不要|请勿|切勿|勿|不应该?|不得|不可|不能|禁止)(?:用于|用来|触发|在[^。；]{1,40}(?:使用|触发))",
  "[^，。；]{1,40}(?:不适用|不要?触发|勿用|请?改用|(?:请勿|不要)使用[本此该])",
);
const CLAUSE_START = "(?:^|[,;:] |[，；：（(]| ?[—–] ?| --? | (?=(?:but|and|но|а) ))[*_]*(?:(?:but|and|но|а) |但是?)?";
const OPENS_BOUNDARY = new RegExp(`${CLAUSE_START}(?=${anyOf(ENGLISH, RUSSIAN, CHINESE)})`, "iu");
/** "Not a linter", and sentences that send a task to another skill. */
const WHOLE_SENTENCE =
  /^(?:(?:this is )?not (?!only|just)|(?:for|if|when|to) .*\b(?:use|see|prefer) (?:.* instead\b|(?:the )?[`/]?\w+[-:][\w:-]+)|(?:use|see|prefer) (?:the )?(?:\S+ (?:skill )?instead (?!of)|[`/]?\w+[-:][\w:`-]+ (?:skill )?for )|для .* используй(?:те)? `?\w+-\w)/iu;
/** After "Use for X", a plain ", not Y" or "; avoid Y" is a boundary as well. */
const CONTRAST = /(?:,| [—–]) (?=not (?!only|just))|; (?=avoid )/i;
/** "Not for X; use when Y" goes back to the purpose. */
const RESUMES =
  /(?:[;,]| [—–]) (?=(?:only )?use (?:it |this |this skill )?(?:only )?(?:when|for)\b)|[；，](?=仅?(?:适用|用于))/i;
/** Every boundary has one of these. Most sentences have none, and the patterns above are slow to compile and to run. */
const MAY_BOUND =
  /not|n['’]t|never|skip|avoid|negative|scope|exclud|except|не|для|[不勿禁改]|instead|[-:]\S* (?:skill )?for |^(?:for|if|when|to) /i;
/** Readier to cut than `splitSentences`, which would hide a boundary that follows `...` or a single quote. */
const SENTENCE_GAP = /(?<=[.!?]["”')*]{0,2})(?<!\b(?:e\.g|i\.e|vs|cf)\.|etc\.(?= [a-z(]))\s+|(?<=[。！？])\s*/;

/** Tells what a description says a skill is for from what it says it is not for, in English, Chinese and Russian. */
export function splitBoundaries(description: string): Scope {
  const purpose: string[] = [];
  const boundaries: string[] = [];
  for (const sentence of description
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim()
    .split(SENTENCE_GAP)) {
    const [kept, boundary] = splitSentence(sentence);
    if (kept) purpose.push(kept);
    if (boundary) boundaries.push(boundary);
  }
  return { purpose: purpose.join(" ").replace(/(?<=[。！？]) /g, ""), boundaries };
}

function splitSentence(sentence: string): [purpose: string, boundary: string] {
  if (!MAY_BOUND.test(sentence)) return [sentence, ""];
  const opening = WHOLE_SENTENCE.test(sentence)
    ? /^/.exec(sentence)
    : (OPENS_BOUNDARY.exec(sentence) ?? (/^(?:use|for) /i.test(sentence) ? CONTRAST.exec(sentence) : null));
  if (!opening) return [sentence, ""];
  const before = sentence.slice(0, opening.index);
  const rest = sentence.slice(opening.index + opening[0].length);
  const closing = (/[(（]/.test(opening[0]) ? /[)）]/ : RESUMES).exec(rest);
  if (!closing) return [before && before + (/[.!?。！？]$/.exec(rest)?.[0] ?? ""), rest];
  const after = rest.slice(closing.index + closing[0].length);
  return [`${before.trimEnd()}${/^\w/.test(after) ? " " : ""}${after}`.trim(), rest.slice(0, closing.index)];
}
