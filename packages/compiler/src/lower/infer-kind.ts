import { sum } from "@skillpress/model/collections";
import type { Kind } from "@skillpress/model/kinds";
import type { Block } from "./block.ts";

/** The first match wins, so the more specific words come first. */
const BY_HEADING: [Kind, RegExp][] = [
  [
    "anti-pattern",
    /\banti-?patterns?\b|\bpitfalls?\b|\bmistakes\b|\bred flags\b|\bgotchas\b|\bdon'?ts\b|\brationalizations\b|反模式|^常见错误$|антипаттерн/i,
  ],
  [
    "check",
    /\bchecklists?\b|\b(?:success|acceptance|exit) criteria\b|^verif(?:y|ication)\b|检查清单|检查项|чек-?лист/i,
  ],
  [
    "scope",
    /\bwhen (?:not )?to (?:use|apply)\b|^scope\b|\buse this skill when\b|触发条件|适用场景|когда использовать/i,
  ],
  ["step", /^(?:step|phase|stage) \d|^第.{1,3}步|^步骤 ?\d|^шаг \d/i],
  ["template", /\btemplates?\b|\b(?:output|report|response) format\b|模板|输出格式|шаблон/i],
  ["example", /\bexamples?\b|\bquick start\b|示例|例子|пример/i],
  [
    "rule",
    /\brules?\b|\bconstraints\b|\biron law\b|\bbest practices\b|\bguidelines\b|\bconventions\b|规则|注意事项|规范|правила/i,
  ],
  ["principle", /\bprinciples?\b|\bphilosophy\b|原则|принцип/i],
  ["tradeoff", /\btrade-?offs?\b|\bvs\.? |\bcomparison\b|权衡|对比|сравнение/i],
  [
    "method",
    /\bworkflows?\b|\bprocess\b|\bprocedure\b|\bsteps\b|\binstructions\b|\bapproach\b|\bhow to\b|流程|步骤|порядок/i,
  ],
  ["pattern", /\bpatterns?\b|\brecipes?\b|\btroubleshooting\b|模式|паттерн/i],
  ["term", /\bglossary\b|\bterminology\b|\bdefinitions\b|\bconcepts\b|术语|概念|термин/i],
  ["metric", /\bmetrics\b|\bthresholds\b|\bkpis?\b|指标|метрик/i],
  ["source", /^(?:references|resources|sources|further reading|see also|参考资料|参考|ссылки)$/i],
];

/** A guess from the heading, else from what most of the text is. It sorts search results and never causes an error. */
export function inferKind(title: string, blocks: readonly Block[]): Kind {
  const heading = title.replace(/^[^\p{L}]+/u, "");
  const named = BY_HEADING.find((entry) => entry[1].test(heading));
  if (named) return named[0];
  const size = sum(blocks, ({ source }) => source.length);
  const mostly = (test: (block: Block) => boolean): boolean =>
    sum(blocks.filter(test), ({ source }) => source.length) > size / 2;
  if (mostly((block) => block.type === "code")) return "example";
  if (mostly((block) => block.type === "list" && /^\s*[-*] \[[ x]\]/.test(block.source))) return "check";
  if (mostly((block) => block.type === "list" && block.ordered)) return "method";
  return mostly((block) => block.type === "table") ? "taxonomy" : "fact";
}
