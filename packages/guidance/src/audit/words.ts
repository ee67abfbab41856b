import { formatNumber, plural } from "@skillpress/model/text";
import type { SectionCost } from "./breakdown.ts";
import type { Language } from "./language.ts";

const EN = {
  red: "red",
  amber: "amber",
  green: "green",
  blocker: "blocker",
  medium: "medium",
  low: "low",
  trigger: "Trigger",
  layering: "Layering",
  convergence: "Convergence",
  budget: "Budget",
  language: "Language",
  platform: "Platform",
  readme: "README",
  frontmatter: "frontmatter",
  introduction: "introduction",
  constraints: "constraints",
  flow: "flow",
  other: "",
  audit: "Skill audit",
  verdict: "Verdict",
  criterion: "Criterion",
  findings: "Findings",
  diagnosis: "Diagnosis",
  fix: "Fix",
  review: "Needs review",
  breakdown: "Where the tokens go",
  section: "Section",
  skill: "Skill",
  tokens: "Tokens",
  lines: "Lines",
  share: "Share",
  byRule: "Skills with each finding",
  worst: "Skills, worst first",
  seeOne: "Audit one skill for its findings and fixes, or add --verbose or --report.",
  colon: ": ",
  size: (tokens: number, budget: number, lines: number) =>
    `${plural(tokens, "token")} (budget ${formatNumber(budget)}), ${plural(lines, "line")} in the body`,
  counts: (blockers: number, medium: number, low: number) =>
    `${plural(blockers, "blocker")}, ${formatNumber(medium)} medium, ${formatNumber(low)} low`,
  tally: (red: number, amber: number, green: number) =>
    `${plural(red + amber + green, "skill")}: ${formatNumber(red)} red, ${formatNumber(amber)} amber, ${formatNumber(green)} green`,
  more: (count: number) => `… and ${formatNumber(count)} more`,
  wrote: (path: string) => `Wrote ${path}`,
};

const ZH: typeof EN = {
  red: "红灯",
  amber: "黄灯",
  green: "绿灯",
  blocker: "阻断",
  medium: "中等",
  low: "轻微",
  trigger: "触发",
  layering: "分层",
  convergence: "收敛",
  budget: "预算",
  language: "语言",
  platform: "平台",
  readme: "README",
  frontmatter: "元数据",
  introduction: "引言",
  constraints: "约束",
  flow: "流程",
  other: "",
  audit: "技能审计",
  verdict: "结论",
  criterion: "准则",
  findings: "问题",
  diagnosis: "诊断",
  fix: "修复",
  review: "需人工复核",
  breakdown: "Token 分布",
  section: "章节",
  skill: "技能",
  tokens: "Token",
  lines: "行数",
  share: "占比",
  byRule: "各问题涉及的技能数",
  worst: "技能（问题最重的在前）",
  seeOne: "单独审计某个技能可查看诊断和修复建议，也可加上 --verbose 或 --report。",
  colon: "：",
  size: (tokens, budget, lines) =>
    `${formatNumber(tokens)} 个 token（预算 ${formatNumber(budget)}），正文 ${formatNumber(lines)} 行`,
  counts: (blockers, medium, low) => `阻断 ${blockers} 项，中等 ${medium} 项，轻微 ${low} 项`,
  tally: (red, amber, green) => `共 ${red + amber + green} 个技能：红灯 ${red}，黄灯 ${amber}，绿灯 ${green}`,
  more: (count) => `……另有 ${formatNumber(count)} 项`,
  wrote: (path) => `已写入 ${path}`,
};

/** The fixed words of the terminal's output and of the report. */
export const WORDS: Record<Language, typeof EN> = { en: EN, zh: ZH };

export function sectionLabel({ title, kind }: SectionCost, language: Language): string {
  const role = WORDS[language][kind];
  return [title, role && `(${role})`].filter(Boolean).join(" ");
}
