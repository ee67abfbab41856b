import type { Block } from "@skillpress/compiler/markdown";
import type { LineRange } from "@skillpress/model/atom";
import { findFlow, isStepHeading } from "./flow.ts";
import { bareTitle, type OutlineSection, outlineOf, titleSection } from "./outline.ts";
import { isOrder, sentencesOf } from "./sentences.ts";

export interface ConstraintSection {
  title: string;
  /** With its subsections. */
  lines: LineRange;
  /** Whether its heading or its opening says that it holds on every turn. */
  marked: boolean;
  /** The title of the step or flow that it lies in. */
  within?: string;
}

const QUALIFIER =
  "(?:standing|hard|core|key|critical|important|general|global|ground|golden|iron|operating|working|guiding|safety|" +
  "security|mandatory|strict|absolute|essential|persistent|permanent|universal|behaviou?ral|always-on|non-negotiable|" +
  "cardinal|shared|common|basic|house|execution|the|my|our)";
const NOUN =
  "(?:constraints?|rules?|guardrails?|principles?|invariants?|boundaries|restrictions|laws?|red lines|ground rules)";
/** The noun must be the subject: "Validation rules" and "Foreign key constraints" are topics, not orders. */
const ENGLISH = new RegExp(
  `^(?:(?:${QUALIFIER}[ ,]+){0,3}${NOUN}|non-?negotiables?|must(?: not)? do|must[- ]follow|never(?: do)?|always|` +
    `do not|don['’]?ts|do['’]?s (?:and|&) don['’]?ts?|prohibit(?:ed|ions)|forbidden|safety|hard (?:limits|gates?|requirements))` +
    `(?:$|\\s*[(（:：—–/&,]| - | and | (?:that|which) (?:always|hold|apply)| to follow| (?:for|on) (?:every|each|all) )`,
  "i",
);
const CHINESE = new RegExp(
  "^(?:(?:常驻|持续|持久|全局|硬性?|核心|重要|关键|基本|通用|安全|行为|强制|执行|工作|操作|总体?|最高|绝对|全程|使用|必守)的?){0,3}" +
    "(?:约束|約束|规则|規則|原则|原則|准则|守则|铁律|红线|底线|禁令|禁止(?:事项|行为|项)?|边界|纪律|必须遵守)(?:条件|层|区)?(?:$|[\\s(（:：—–/&与和及、])",
);
const EVERY_TURN = new RegExp(
  [
    String.raw`\b(?:every|each|all) (?:single )?(?:turns?|repl(?:y|ies)|responses?|messages?)\b`,
    String.raw`\b(?:at all times|throughout|standing|persistent|always[- ](?:on|active|appl(?:y|ies)|holds?|in (?:force|effect)))\b`,
    String.raw`\b(?:appl(?:y|ies)|holds?) (?:always|(?:to|at|in|on|for) (?:every|all|the (?:whole|entire)))\b`,
    "每一?[轮輪]|每次(?:回复|对话|交互|响应)|全程|常[驻駐]|始[终終]|[持][续續](?:生效|有效|约束|性?的?规则|性约束)|持久|任何时候|贯穿",
  ].join("|"),
  "i",
);
const TURN_HEADING =
  /\b(?:every|each) turn\b|\bstanding (?:orders|instructions)\b|每一?[轮輪].{0,6}(?:生效|遵守|适用|有效)|常[驻駐]/i;

/** These bind wherever they stand. */
const STRONG =
  /\b(?:hard(?:est)?|strict(?:est)?|absolute|standing|global)\b[\w -]{0,24}\b(?:rules?|constraints?)\b|\((?:hard(?:est)?|strict(?:est)?)[),]|硬性?(?:约束|规则)|铁律|红线/i;
/** These may as well head advice on the skill's subject, so the text under them decides. */
const WEAK = /\bprinciples?\b|\bboundaries\b|^safety|原[则則]|边界/i;
const TOPICAL = /\b(?:rules?|constraints?|guardrails)$|^remember$|注意事[项項]|(?:约束|规则)$/i;

/** Whether a heading announces constraints on the agent, in English or Chinese. */
function isConstraintHeading(title: string): boolean {
  const bare = bareTitle(title);
  return (
    !isStepHeading(title) && (ENGLISH.test(bare) || CHINESE.test(bare) || TURN_HEADING.test(bare) || STRONG.test(bare))
  );
}

/** A skill's sections of standing constraints, in source order. None lies within another. */
export function findConstraints(blocks: readonly Block[]): ConstraintSection[] {
  const outline = outlineOf(blocks);
  const title = titleSection(outline);
  const steps = findFlow(blocks)?.steps ?? [];
  let nextStep = 0;
  const found: ConstraintSection[] = [];
  for (const section of outline) {
    const [first] = section.lines;
    if (section === title || first <= (found.at(-1)?.lines[1] ?? 0)) continue;
    const isMain = section.parent === undefined || section.parent === title;
    if (!holdsConstraints(section, isMain)) continue;
    while ((steps[nextStep]?.lines[1] ?? Infinity) < first) nextStep++;
    const step = (steps[nextStep]?.lines[0] ?? Infinity) < first ? steps[nextStep] : undefined;
    // "Don'ts" under "Best practices" is about the subject, not about the agent.
    if (!isMain && !step && !STRONG.test(section.title) && !isMarked(section)) continue;
    found.push({ title: section.title, lines: section.lines, marked: isMarked(section), within: step?.title });
  }
  return found;
}

function holdsConstraints(section: OutlineSection, isMain: boolean): boolean {
  const { title, blocks, children } = section;
  const givesOrders = (): boolean =>
    sentencesOf([...blocks, ...children.flatMap((child) => child.blocks)]).some(isOrder);
  if (isConstraintHeading(title)) return !WEAK.test(title) || isMarked(section) || givesOrders();
  return isMain && !isStepHeading(title) && TOPICAL.test(bareTitle(title)) && (isMarked(section) || givesOrders());
}

function isMarked({ title, blocks: [opening] }: OutlineSection): boolean {
  const lead = opening?.type === "paragraph" || opening?.type === "quote" ? opening.prose : "";
  return EVERY_TURN.test(title) || EVERY_TURN.test(lead);
}
