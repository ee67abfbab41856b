import type { ParsedFile } from "@skillpress/compiler/markdown";
import type { LineRange } from "@skillpress/model/atom";
import { countTokens } from "@skillpress/model/tokens";
import type { ConstraintSection } from "./constraints.ts";
import type { Flow } from "./flow.ts";
import { type OutlineSection, outlineOf, titleSection } from "./outline.ts";

export interface SectionCost {
  /** Empty for the frontmatter, and for an introduction without a heading. */
  title: string;
  kind: "frontmatter" | "introduction" | "constraints" | "flow" | "other";
  /** 0 for the parts that make up the file; more for the subsections that follow each. */
  level: number;
  lines: LineRange;
  /** With its subsections. */
  tokens: number;
  /** How many tokens of the file come before it. */
  offset: number;
}

/** Where a file's tokens go, in source order. The parts of level 0 cover every line once. */
export function breakDown(file: ParsedFile, constraints: readonly ConstraintSection[], flow?: Flow): SectionCost[] {
  const { lines, frontmatter, blocks } = file;
  const outline = outlineOf(blocks);
  const title = titleSection(outline);
  const constraintLines = new Set(constraints.map(({ lines: [first] }) => first));
  const kindAt = (line: number): SectionCost["kind"] => {
    if (constraintLines.has(line)) return "constraints";
    return flow && flow.lines[0] <= line && line <= flow.lines[1] ? "flow" : "other";
  };

  const starts: (Pick<SectionCost, "title" | "kind" | "level"> & { line: number })[] = [];
  if (frontmatter) starts.push({ title: "", kind: "frontmatter", level: 0, line: 1 });
  const headed = outline.filter((section) => section !== title);
  if (blocks[0] && blocks[0].lines[0] !== headed[0]?.lines[0])
    starts.push({ title: title?.title ?? "", kind: "introduction", level: 0, line: blocks[0].lines[0] });
  const levels = new Map<OutlineSection | undefined, number>();
  for (const section of headed) {
    const [level, line] = [(levels.get(section.parent) ?? -1) + 1, section.lines[0]];
    levels.set(section, level);
    starts.push({ title: section.title, kind: kindAt(line), level, line });
  }

  const open: SectionCost[] = [];
  let offset = 0;
  return starts.map(({ line, ...start }, index) => {
    const [first, next] = [index === 0 ? 1 : line, starts[index + 1]?.line ?? lines.count + 1];
    const tokens = countTokens(lines.text.slice(lines.offset(first), lines.offset(next)));
    const cost: SectionCost = { ...start, lines: [first, first], tokens: 0, offset };
    open.length = cost.level;
    open.push(cost);
    for (const outer of open) {
      outer.tokens += tokens;
      outer.lines[1] = next - 1;
    }
    offset += tokens;
    return cost;
  });
}
