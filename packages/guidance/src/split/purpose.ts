import type { Block } from "@skillpress/compiler/markdown";
import { sum } from "@skillpress/model/collections";
import { isFlowHeading } from "../audit/flow.ts";
import { bareTitle, type OutlineSection } from "../audit/outline.ts";

export type Priority = "high" | "medium" | "low";

/** What a section is for. Those of a lower rank move first. `assumed` marks a guess that no heading bears out. */
export const PURPOSES = {
  troubleshooting: { rank: 0, priority: "high", assumed: false, reason: "Needed only when something goes wrong." },
  examples: { rank: 0, priority: "high", assumed: false, reason: "Examples are not needed on every turn." },
  template: { rank: 0, priority: "high", assumed: false, reason: "Needed only while writing what it describes." },
  reference: {
    rank: 0,
    priority: "high",
    assumed: false,
    reason: "Reference material is looked up, not read through.",
  },
  setup: { rank: 1, priority: "high", assumed: false, reason: "Needed only once, when setting up." },
  optional: {
    rank: 1,
    priority: "high",
    assumed: false,
    reason: "Its heading says that it applies only in some cases.",
  },
  diagram: {
    rank: 1,
    priority: "medium",
    assumed: true,
    reason: "It is a diagram, so it is taken to repeat the text.",
  },
  code: { rank: 1, priority: "medium", assumed: true, reason: "It is mostly code, so it is taken for an example." },
  table: { rank: 1, priority: "medium", assumed: true, reason: "It is mostly tables, so it is taken for reference." },
  topic: {
    rank: 2,
    priority: "medium",
    assumed: true,
    reason: "It covers one topic, which not every task will touch.",
  },
  checklist: { rank: 3, priority: "low", assumed: true, reason: "A checklist is needed at one point of the work." },
  step: { rank: 3, priority: "low", assumed: true, reason: "The detail of a step is needed only at that step." },
  guidance: {
    rank: 4,
    priority: "low",
    assumed: true,
    reason: "It guides the whole task, but the rest would not free enough.",
  },
} as const satisfies Record<string, { rank: number; priority: Priority; assumed: boolean; reason: string }>;

export type Purpose = keyof typeof PURPOSES;

const BY_HEADING: [Purpose, RegExp][] = [
  [
    "troubleshooting",
    /\b(?:troubleshoot\w*|faqs?|debugging tips|(?:common|known) (?:issues|errors|problems)|error (?:codes|messages))\b|排[查错障]|故障|常见(?:问题|错误|报错)|错误码/i,
  ],
  [
    "examples",
    /^(?:examples?|samples?)\b|\b(?:examples?|samples|recipes|case stud(?:y|ies))$|示例|范例|範例|案例|例子|样例/i,
  ],
  ["template", /^templates?\b|\b(?:templates?|(?:output|report) formats?)$|模[板版]|(?:输出|报告)格式/i],
  [
    "reference",
    /^(?:appendix|glossary|changelog|resources|further reading|see also|related)\b|\b(?:references?|cheat ?sheet|commands|options|usage|(?:cli|command-line) flags)$|参考|參考|附录|速查|术语|对照表|更新日志/i,
  ],
  ["setup", /^(?:installation|installing)\b|^安[装裝]/i],
  ["step", /^(?:set-?up|finish|final review|wrap[- ]up|clean-?up)$|^(?:准备工作|收尾)$/i],
  ["checklist", /\bcheck-?lists?\b|清单|检查表/i],
];
const OPTIONAL = /\b(?:optional|opt-in|only (?:if|when|for))\b|^(?:advanced|if)\b|可选|仅[当在]|进阶|高级/i;
const GUIDANCE =
  /^(?:definitions|prerequisites|what|why|when to)\b|\b(?:notes|tips|guards?|routing|lazy-load\w*|best practices|pitfalls|gotchas|mistakes|anti-patterns|rationali[sz]ations|core concepts|life ?cycle)\b|最佳实践|陷阱|注意事项|前置|定义/i;
/** Capitals, as authors write them to insist. */
const ORDER = /\b(?:MUST|NEVER|ALWAYS|FORBIDDEN|DO NOT|Do NOT)\b|必须|禁止|严禁|不得/g;
const DIAGRAM = /^(?:dot|graphviz|mermaid|plantuml|puml|d2)$/i;
const MOSTLY = 0.6;

/** `blocks` are all those under the heading. `inherited` is what the section around this one is for. */
export function purposeOf(
  section: OutlineSection,
  blocks: readonly Block[],
  isStep: boolean,
  inherited: Purpose | undefined,
): Purpose {
  const title = bareTitle(section.title);
  // In "Export (optional) and clean up", only a part is optional.
  if (OPTIONAL.test(title.replace(/\([^()]*\)(?=\s*\S)/g, ""))) return "optional";
  if (isStep) return "step";
  const named = BY_HEADING.find(([, pattern]) => pattern.test(title.replace(/\s*[(（].*/, "")))?.[0];
  // "Setup" is a step of the whole skill only at the top; further down it belongs to its topic.
  if (named && (named !== "step" || !inherited)) return named;
  if (isMostly(blocks, (block) => block.type === "code" && DIAGRAM.test(block.language))) return "diagram";
  // Orders somewhere in a section say nothing of each of its parts. Its heading does.
  if (inherited === "guidance" && GUIDANCE.test(bareTitle(section.parent?.title ?? ""))) return inherited;
  if (inherited && (inherited === "step" || inherited === "checklist" || !PURPOSES[inherited].assumed))
    return inherited;
  if (GUIDANCE.test(title) || isFlowHeading(title) || countOrders(blocks) > 1) return "guidance";
  if (isMostly(blocks, ({ type }) => type === "code")) return "code";
  return isMostly(blocks, ({ type }) => type === "table") ? "table" : "topic";
}

/** Whether its heading, or the one above it, says that it guides the whole task. */
export function headsGuidance({ title, parent }: OutlineSection): boolean {
  return (
    isFlowHeading(title) || [title, parent?.parent ? parent.title : ""].some((text) => GUIDANCE.test(bareTitle(text)))
  );
}

export function isMostly(blocks: readonly Block[], counts: (block: Block) => boolean): boolean {
  const size = (some: readonly Block[]): number => sum(some, ({ source }) => source.length);
  return size(blocks.filter(counts)) > MOSTLY * size(blocks);
}

export function countOrders(blocks: readonly Block[]): number {
  return sum(blocks, ({ type, source }) => (type === "code" ? 0 : (source.match(ORDER)?.length ?? 0)));
}
