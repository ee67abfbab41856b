import { groupBy } from "@skillpress/model/collections";
import type { Lines } from "@skillpress/model/markdown/lines";
import type { Flow } from "./flow.ts";
import type { Text } from "./language.ts";

/** Generous, since to call a step incomplete that is not is the worse mistake. */
const PARTS: (Text & { cue: RegExp })[] = [
  {
    en: "input",
    zh: "输入",
    cue: /\b(?:inputs?|given|takes?|reads?|receives?|requires?|needs|prerequisites?|from|based on|using)\b|\bin\W{0,2}:|[输輸]入|读取|接收|根据|基于|前提/i,
  },
  {
    en: "output",
    zh: "输出",
    cue: /\b(?:outputs?|produces?|returns?|results?|deliverables?|yields?|writes?|creates?|generates?|reports?|saves?|records?|presents?|emits?|prints?|done when)\b|\bout\W{0,2}:|[输輸]出|产[出物]|生成|返回|得到|结果|交付/i,
  },
  {
    en: "fallback",
    zh: "兜底",
    cue: /\b(?:fall(?:s|ing)?[- ]?back|otherwise|else|if|unless|on (?:failure|error)|fails?|retry|when (?:no|none|missing))\b|\bfailure\W{0,2}:|兜底|回退|降级|失[败敗]|否则|如果|若|出错|无法|异常(?:处理|时|\W{0,2}：)/i,
  },
];
const FOR_EVERY_STEP =
  /\b(?:any|a|every|each) (?:step|phase)\b[^.\n]{0,40}\b(?:fails?|cannot)\b|任[一何]一?步骤?.{0,10}失败/i;

const LABEL = /\b(?:inputs?|outputs?|fallback)\W{0,2}:|(?:[输輸][入出]|兜底|回退)\W{0,2}[:：]/i;

/** Steps that lack the same parts. */
interface Gap {
  parts: Text[];
  /** Counted from 1. */
  numbers: number[];
  line: number;
}

export function gapsIn({ steps }: Flow, lines: Lines): Gap[] {
  const wanted = PARTS.filter(({ en }) => en !== "fallback" || !FOR_EVERY_STEP.test(lines.text));
  const gaps = steps.flatMap(({ lines: range, columns = [] }, index) => {
    const text = `${columns.join(": ")}: ${lines.slice(range)}`;
    const parts = wanted.filter(({ cue }) => !cue.test(text));
    return parts.length > 0 ? { parts, numbers: [index + 1], line: range[0] } : [];
  });
  // Prose can imply an input or an output, and whether it does takes judgement. A fallback has to be said.
  const isLabelled = steps.some(({ lines: range, columns }) => columns !== undefined || LABEL.test(lines.slice(range)));
  if (!isLabelled && !gaps.some(({ parts }) => parts.some(({ en }) => en === "fallback"))) return [];
  return [...groupBy(gaps, ({ parts }) => parts.map(({ en }) => en).join()).values()].map((alike) => ({
    ...(alike[0] as Gap),
    numbers: alike.flatMap(({ numbers }) => numbers),
  }));
}
