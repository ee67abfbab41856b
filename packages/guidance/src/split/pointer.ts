import { baseName } from "@skillpress/compiler/repo";
import type { Language } from "../audit/language.ts";
import type { Candidate } from "./candidates.ts";
import { countOrders, type Purpose } from "./purpose.ts";

interface Wording {
  read: Record<Purpose, (link: string, topic: string) => string>;
  covers: (topics: string[], hasMore: boolean) => string;
  binding: string;
  markers: (citations: string[]) => string;
  origin: (link: string) => string;
}

const WORDING: Record<Language, Wording> = {
  en: {
    read: {
      troubleshooting: (link) => `When something fails or a result looks wrong, read ${link}.`,
      examples: (link) => `When you are unsure how the work or its result should look, read ${link}.`,
      template: (link) => `Before you write this output, read ${link} and follow its form.`,
      reference: (link, topic) => `When you need the details of "${topic}", look them up in ${link}.`,
      setup: (link) => `If the tools are not installed yet, read ${link} first.`,
      optional: (link, topic) => `Read ${link} only when "${topic}" applies to the task.`,
      diagram: (link) => `When you are unsure what comes next or how the parts connect, see the diagram in ${link}.`,
      code: (link, topic) => `When the task involves "${topic}", read ${link} and work from it.`,
      table: (link, topic) => `When the task involves "${topic}", look it up in ${link}.`,
      topic: (link, topic) => `Before you decide or do anything about "${topic}", read ${link}.`,
      checklist: (link) => `When you reach this point, go through every item in ${link}.`,
      step: (link) => `When you reach this step, read ${link} and follow it before you go on.`,
      guidance: (link) => `Read ${link} before you start the work, and apply it.`,
    },
    covers: (topics, hasMore) => ` It covers: ${topics.join("; ")}${hasMore ? "; and more" : ""}.`,
    binding: " Its rules are binding.",
    markers: (citations) => ` It holds ${citations.join(", ")}.`,
    origin: (link) => `Part of ${link}. Paths in backticks, and mentions of other sections, are read from there.`,
  },
  zh: {
    read: {
      troubleshooting: (link) => `出错或结果不符合预期时，阅读 ${link}。`,
      examples: (link) => `不确定做法或结果该是什么样时，参照 ${link}。`,
      template: (link) => `撰写这项输出之前，先阅读 ${link}，并按其格式书写。`,
      reference: (link, topic) => `需要「${topic}」的具体细节时，查阅 ${link}。`,
      setup: (link) => `尚未安装所需工具时，先阅读 ${link}。`,
      optional: (link, topic) => `仅在涉及「${topic}」时阅读 ${link}。`,
      diagram: (link) => `不确定下一步或各部分的关系时，查看 ${link} 中的图。`,
      code: (link, topic) => `任务涉及「${topic}」时，阅读 ${link} 中的完整内容。`,
      table: (link, topic) => `任务涉及「${topic}」时，查阅 ${link} 中的表格。`,
      topic: (link, topic) => `就「${topic}」做决定或动手之前，先阅读 ${link}。`,
      checklist: (link) => `进行到这里时，按 ${link} 逐项检查。`,
      step: (link) => `执行到这一步时，先阅读 ${link}，照做后再继续。`,
      guidance: (link) => `开始工作之前，先阅读并遵循 ${link}。`,
    },
    covers: (topics, hasMore) => `内容包括：${topics.join("、")}${hasMore ? "等" : ""}。`,
    binding: "其中的规则同样有效。",
    markers: (citations) => `其中有 ${citations.join("、")}。`,
    origin: (link) => `本文是 ${link} 的一部分；反引号中的路径和提到的其他章节均以该文件为准。`,
  },
};

const MOST_TOPICS = 6;
const LONGEST_TOPIC = 70;

/** The sentence left in a section's place: when to read it, and what is in it. */
export function pointerTo(path: string, candidate: Candidate, markers: readonly string[], language: Language): string {
  const { read, covers, binding, markers: holds } = WORDING[language];
  const { name, purpose, blocks } = candidate;
  const topics = [...new Set(topicsOf(candidate).map(plainTitle).filter(Boolean))];
  const topic = name.map(plainTitle).filter(Boolean).join(": ") || baseName(path);
  return [
    read[purpose](`[${baseName(path)}](${path})`, topic),
    topics.length > 1 ? covers(topics.slice(0, MOST_TOPICS), topics.length > MOST_TOPICS) : "",
    countOrders(blocks) > 0 && purpose !== "examples" ? binding : "",
    markers.length > 0 ? holds(markers.map((anchor) => `\`[ref: #${anchor}]\``)) : "",
  ].join("");
}

/** The line that tells a reader of a reference where it belongs. */
export function originNote(skillName: string, language: Language): string {
  return WORDING[language].origin(`[${skillName}](../${skillName})`);
}

/** Its subsections, or else what its entries are called: a table's first column, or bold openings. */
export function topicsOf({ section, blocks, purpose }: Candidate): string[] {
  if (section.children.length > 0) return section.children.map(({ title }) => title);
  if (purpose === "step" || purpose === "examples" || purpose === "template") return [];
  const leads = blocks.flatMap(({ type, source }) =>
    type === "paragraph" ? (/^\*\*([^*\n[\]]{1,40})\*\*/.exec(source)?.[1] ?? []) : [],
  );
  if (leads.length > 2) return leads;
  const labels = blocks.flatMap((block) => {
    if (block.type === "table") return block.rows.slice(1).map(([cell = ""]) => cell);
    if (block.type !== "list") return [];
    return block.items.map(({ source }) => /^\S+ +\*\*([^*\n[\]]+)\*\*/.exec(source)?.[1] ?? "");
  });
  // A few labels out of many entries would misstate what it covers.
  const usable = labels.filter((label) => label !== "" && label.length <= LONGEST_TOPIC / 2);
  return 2 * usable.length > labels.length ? usable : [];
}

/** A heading without its number or anchor, as words that hold no Markdown. */
export function plainTitle(title: string): string {
  const words = title
    .slice(0, 4 * LONGEST_TOPIC)
    .replace(/\{#[^\s}]+\}|\[ref: #[^\s\]]+\]|\p{Extended_Pictographic}|\ufe0f|[`*[\]<>\\|]/gu, "")
    .trim()
    .replace(/^(?:\d+(?:\.\d+)+\.? |\d+[.)] |[\d一二三四五六七八九十]+、|(?:pattern|technique) \d+: )/i, "")
    .replace(/[\s:：.。]+$/, "")
    .trim();
  const characters = [...words];
  if (characters.length <= LONGEST_TOPIC) return words;
  return `${characters.slice(0, LONGEST_TOPIC).join("").replace(/ \S*$/, "")}…`;
}
