import type { Language } from "../audit/language.ts";
import type { Candidate } from "../split/candidates.ts";
import { plainTitle, topicsOf } from "../split/pointer.ts";
import { countOrders } from "../split/purpose.ts";
import type { Occasion } from "./occasions.ts";
import type { Part } from "./parts.ts";

interface Wording {
  heading: string;
  lead: string;
  inOrder: string;
  columns: [when: string, read: string];
  when: Record<Occasion, (titles: string) => string>;
  and: string;
  covers: (topics: string[], hasMore: boolean) => string;
  binding: string;
  /** What stands where a part was. */
  see: (link: string) => string;
  next: (link: string) => string;
  several: (first: string, last: string, heading: string) => string;
}

const WORDING: Record<Language, Wording> = {
  en: {
    heading: "What to read when",
    lead: "The rest of this skill is in these files, as is any section that is mentioned but not here. Read each when its moment comes, and follow it; do not guess what it says.",
    inOrder: " Take the steps in order, from the first.",
    columns: ["When", "Read"],
    when: {
      troubleshooting: (titles) => `Something fails or looks wrong: ${titles}`,
      examples: (titles) => `You need an example: ${titles}`,
      template: (titles) => `Before writing the output: ${titles}`,
      setup: (titles) => `The tools are not installed yet: ${titles}`,
      optional: (titles) => `Only if it applies: ${titles}`,
      diagram: (titles) => `To see the order, or how the parts connect: ${titles}`,
      topic: (titles) => `The task involves: ${titles}`,
      checklist: (titles) => `Always, at its point in the work: ${titles}`,
      step: (titles) => `On reaching: ${titles}`,
      guidance: (titles) => `Before you start: ${titles}`,
    },
    and: "; ",
    covers: (topics, hasMore) => ` (${topics.join(", ")}${hasMore ? ", …" : ""})`,
    binding: ". Has binding rules",
    see: (link) => `See ${link}.`,
    next: (link) => `Next, read and follow ${link}.`,
    several: (first, last, heading) => `Here come "${first}" to "${last}": see "${heading}".`,
  },
  zh: {
    heading: "何时读哪个文件",
    lead: "本技能的其余内容在下列文件中，文中提到而此处没有的章节也在其中。到了相应时机先阅读再照做，不要猜测其内容。",
    inOrder: "步骤须从第一步起按顺序执行。",
    columns: ["时机", "阅读"],
    when: {
      troubleshooting: (titles) => `出错或结果不符合预期：${titles}`,
      examples: (titles) => `需要示例：${titles}`,
      template: (titles) => `撰写输出之前：${titles}`,
      setup: (titles) => `尚未安装工具：${titles}`,
      optional: (titles) => `仅在适用时：${titles}`,
      diagram: (titles) => `查看顺序或各部分的关系：${titles}`,
      topic: (titles) => `任务涉及：${titles}`,
      checklist: (titles) => `到相应环节必读：${titles}`,
      step: (titles) => `执行到：${titles}`,
      guidance: (titles) => `开始之前：${titles}`,
    },
    and: "；",
    covers: (topics, hasMore) => `（${topics.join("、")}${hasMore ? "等" : ""}）`,
    binding: "。含必须遵守的规则",
    see: (link) => `见 ${link}。`,
    next: (link) => `接着阅读并执行 ${link}。`,
    several: (first, last, heading) => `此处是「${first}」至「${last}」，见「${heading}」。`,
  },
};

const MOST_TOPICS = 6;

export interface Row {
  part: Part;
  path: string;
}

/** The section that says which file to read when. */
export function tableOf(rows: readonly Row[], depth: number, language: Language): string {
  const { heading, lead, inOrder, columns } = WORDING[language];
  const hasSteps = rows.some(({ part }) => part.sections[0].occasion === "step");
  const lines = rows.map(({ part, path }) => `| ${whenToRead(part, language)} | [${path}](${path}) |`);
  return [
    `${"#".repeat(depth)} ${heading}`,
    "",
    lead + (hasSteps ? inOrder : ""),
    "",
    `| ${columns.join(" | ")} |`,
    "|---|---|",
    ...lines,
  ].join("\n");
}

/** The line that stands where neighbouring parts were, for a reader who follows the text around them. */
export function signpost([{ part, path }, ...more]: readonly [Row, ...Row[]], language: Language): string {
  const { see, next, several, heading, and } = WORDING[language];
  const last = more.at(-1)?.part.sections.at(-1);
  if (last) return several(numberedTitle(part.sections[0]), numberedTitle(last), heading);
  const link = `[${part.keepsHeading ? path : part.sections.map(numberedTitle).join(and)}](${path})`;
  return part.sections[0].purpose === "step" ? next(link) : see(link);
}

function whenToRead({ sections, keepsHeading }: Part, language: Language): string {
  const { when, and, covers, binding } = WORDING[language];
  const [first] = sections;
  const { occasion } = first;
  const isNamedEnough =
    keepsHeading || sections.length > 1 || occasion === "step" || occasion === "checklist" || occasion === "guidance";
  const topics = isNamedEnough ? [] : [...new Set(topicsOf(first).map(plainTitle).filter(Boolean))];
  const binds = occasion === "topic" && sections.some(({ blocks }) => countOrders(blocks) > 0);
  return [
    when[occasion](sections.map(numberedTitle).join(and)),
    topics.length > 1 ? covers(topics.slice(0, MOST_TOPICS), topics.length > MOST_TOPICS) : "",
    binds ? binding : "",
  ].join("");
}

/** With its number, since the text may say "see section 4". */
function numberedTitle({ name, section }: Candidate): string {
  const number = /^\d+(?:\.\d+)+\.? |^\d+[.)] /.exec(section.title)?.[0] ?? "";
  return number + (name.map(plainTitle).filter(Boolean).join(": ") || "…");
}
