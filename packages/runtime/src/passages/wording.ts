import {
  BAD_EXAMPLE_WORDS,
  CHINESE_CONDITION_WORDS,
  CONDITION_WORDS,
  GOOD_EXAMPLE_WORDS,
  RULES_WORDS,
  STEP_WORDS,
} from "@skillpress/model/markdown/cue-words";

// What a heading or a block is to its reader, told by its wording in English, Chinese and Russian.

const MARKS = String.raw`^[\s#>*_[\p{Extended_Pictographic}\ufe0f]*`;
const LIST_MARKER = String.raw`(?:(?:[-+]|\d+[.)])\s[\s*_]*)?`;
const pattern = (source: string): RegExp => new RegExp(source, "iu");

const STEP = pattern(`${MARKS}(?:(?:${STEP_WORDS}|фаза)\\s*[a-z]?\\.?\\d|第.{1,3}(?:步|阶段))`);
const NUMBERED = pattern(`${MARKS}(?:[a-z]\\.?)?\\d+(?:\\.\\d+)*[a-z]?[.):：、]?\\s`);
const PROCEDURE = pattern(
  "step|workflow|process|procedure|instruction|how to|approach|phase|stage|flow|setup|start|шаг|порядок|процесс|步骤|流程",
);
const CONDITION = pattern(
  `${MARKS}${LIST_MARKER}(?:(?:${CONDITION_WORDS}|otherwise|before|use (?:this|it)\\b[^.]{0,30}(?:if|when|only)|иначе|перед)(?!\\p{L})|${CHINESE_CONDITION_WORDS}|否则)`,
);
const BRANCH = pattern(
  `${MARKS}(?:(?:option|approach|path|case|branch|route|вариант|случай)\\s+\\w\\b|方案|情况|分支)`,
);
const ORDER = pattern(
  "\\b(?:first(?!-)|before|in order(?! to)|depending on|only (?:if|when)|go to|skip to)\\b|сначала|прежде чем|в зависимости|首先|先|之前|根据",
);
const RULE =
  /never|must|always|do not|don['’]t|严禁|绝不|禁止|不得|切勿|不要|必须|务必|никогда|запрещ|нельзя|обязательно/i;
const RULES = new RegExp(`\\b(?:${RULES_WORDS}|safety)\\b|правил|ограничен|规则|约束|原则`, "i");
const label = (words: string): RegExp => pattern(`${MARKS}<?(?:${words})(?: \\p{L}+)?[*_]*(?:$|[:：>（]| [(—–-])`);
const BAD = label(BAD_EXAMPLE_WORDS);
const GOOD = label(GOOD_EXAMPLE_WORDS);
const CITED_STEP = new RegExp(`(?:${STEP_WORDS})\\p{L}{0,2}\\s*(\\d+)`, "giu");
const INTRODUCTION = pattern(
  `${MARKS}(?:overview|introduction|about|purpose|background|when to (?:use|apply|invoke)|use (?:this skill )?when|(?:table of )?contents|related|see also|(?:additional |further )?(?:resources|reading)|references?\\s*$|license|обзор|введение|когда использ|содержание|概述|简介|目录|何时使用|适用场景|触发条件)`,
);

/** "Step 2", as against a heading that is only numbered. */
export const namesStep = (text: string): boolean => STEP.test(text);

export const isNumbered = (text: string): boolean => NUMBERED.test(text);

/** Whether numbered headings below this one are steps, and not a list of topics. */
export const namesProcedure = (heading: string): boolean => PROCEDURE.test(heading);

export const opensWithCondition = (text: string): boolean => CONDITION.test(text);

/** "Option B", or "If the form has fields". */
export const namesBranch = (heading: string): boolean => BRANCH.test(heading) || CONDITION.test(heading);

/** Whether a text says what comes first, or which way to go. */
export const directs = (text: string): boolean => CONDITION.test(text) || ORDER.test(text);

/** A section that helps to choose a skill, and so repeats a task's words without saying how to do it. */
export const namesIntroduction = (heading: string): boolean => INTRODUCTION.test(heading);

export const statesRule = (text: string): boolean => RULE.test(text);

export const namesRules = (heading: string): boolean => RULES.test(heading) || RULE.test(heading);

export const labelsBadExample = (text: string): boolean => BAD.test(text);

export const labelsGoodExample = (text: string): boolean => GOOD.test(text);

/** The numbers of the steps that a text mentions. */
export const citedSteps = (text: string): number[] =>
  [...text.matchAll(CITED_STEP)].map(([, number]) => Number(number));
