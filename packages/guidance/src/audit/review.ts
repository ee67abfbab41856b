import { valuePosition } from "@skillpress/rules/skills/skill-fields";
import type { Criterion } from "./audit-rule.ts";
import type { Language, Text } from "./language.ts";
import type { Skill } from "./skill.ts";

/** A question that takes judgement. It never changes the verdict. */
export interface ReviewItem {
  criterion: Criterion;
  line: number;
  question: string;
}

const TRIGGER: Text = {
  en: "Would the description fire on the requests that users really make, and on no others?",
  zh: "description 能否命中用户真实的说法，同时不误触发？",
};
const CONSTRAINTS: Text = {
  en: "Does each constraint really hold on every turn, and is none left in the flow?",
  zh: "每条约束是否确实每轮都适用？流程中是否还留有约束？",
};
const NO_CONSTRAINTS: Text = {
  en: "No section of constraints was found. Does the skill have rules that hold on every turn?",
  zh: "未找到约束章节。该技能是否有每轮都须遵守的规则？",
};
const FLOW: Text = {
  en: "Is each step's input clear, does its output feed the next, and is it clear when the work is done?",
  zh: "每一步的输入是否清楚，输出能否衔接下一步？何时算完成是否明确？",
};
const NO_FLOW: Text = {
  en: "No flow of numbered steps was found. Is the skill reference material, which needs none?",
  zh: "未找到带编号的流程。该技能是否属于无需流程的参考资料？",
};
const PERMISSIONS: Text = {
  en: "The model may start this skill itself, with every tool. Is that safe for the command on this line?",
  zh: "模型可自行启用该技能且不限工具。对这一行的命令来说是否安全？",
};
const RISKY_COMMAND =
  /\b(?:rm -[rf]{2}|git push|git reset --hard|(?:npm|cargo) publish|terraform (?:apply|destroy)|kubectl delete|DROP (?:TABLE|DATABASE))\b/;

export function needsReview({ file, description, constraints, flow }: Skill, language: Language): ReviewItem[] {
  const items: ReviewItem[] = [];
  const ask = (criterion: Criterion, question: Text, line = 1): void => {
    items.push({ criterion, line, question: question[language] });
  };
  if (description) ask("trigger", TRIGGER, valuePosition(file, "description").line);
  const risky = RISKY_COMMAND.exec(file.lines.text);
  if (risky && !("disable-model-invocation" in file.data || "allowed-tools" in file.data))
    ask("trigger", PERMISSIONS, file.lines.text.slice(0, risky.index).split("\n").length);
  ask("layering", constraints[0] ? CONSTRAINTS : NO_CONSTRAINTS, constraints[0]?.lines[0]);
  ask("convergence", flow ? FLOW : NO_FLOW, flow?.lines[0]);
  return items;
}
