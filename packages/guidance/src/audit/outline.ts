import type { Block } from "@skillpress/compiler/markdown";
import type { LineRange } from "@skillpress/model/atom";

/** A heading and all that is under it. */
export interface OutlineSection {
  title: string;
  depth: number;
  /** With its subsections. */
  lines: LineRange;
  /** Those between the heading and the next one. */
  blocks: Block[];
  parent?: OutlineSection;
  children: OutlineSection[];
}

/** Every section, in source order. */
export function outlineOf(blocks: readonly Block[]): OutlineSection[] {
  const sections: OutlineSection[] = [];
  const open: OutlineSection[] = [];
  for (const block of blocks) {
    if (block.type === "heading") {
      while ((open.at(-1)?.depth ?? 0) >= block.depth) open.pop();
      const parent = open.at(-1);
      const { prose: title, depth, lines } = block;
      const section = { title, depth, lines: [...lines] as LineRange, blocks: [], parent, children: [] };
      parent?.children.push(section);
      open.push(section);
      sections.push(section);
    } else open.at(-1)?.blocks.push(block);
    for (const { lines } of open) lines[1] = block.lines[1];
  }
  return sections;
}

/** The heading that names the whole file: the first, where no other is as shallow. */
export function titleSection(outline: readonly OutlineSection[]): OutlineSection | undefined {
  const [first, ...rest] = outline;
  return first?.depth === 1 || (rest.length > 0 && rest.every(({ parent }) => parent)) ? first : undefined;
}

/** A heading without its number, emoji and final colon. */
export function bareTitle(title: string): string {
  return title
    .slice(0, 200)
    .replace(/^(?:[^\p{L}]|\uFE0F|ℹ)*(?:[一二三四五六七八九十]{1,3}[、.．)）]\s*)?/u, "")
    .replace(/[\s:：]+$/, "");
}
