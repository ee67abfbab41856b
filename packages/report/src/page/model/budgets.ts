import type { Level } from "@skillpress/model/atom";
import type { ReportAtom } from "../../html/data.ts";
import type { Report } from "./report.ts";

interface Measure {
  name: "summary" | "core" | "section" | "skill";
  title: string;
  level: Level;
  covers: (atom: ReportAtom) => boolean;
}

/** The budgets that apply to single atoms. */
export const MEASURES: Measure[] = [
  { name: "summary", title: "Median summary", level: "summary", covers: () => true },
  { name: "core", title: "Median core", level: "core", covers: () => true },
  { name: "section", title: "Largest section", level: "full", covers: ({ role }) => role === "section" },
  { name: "skill", title: "Largest SKILL.md", level: "full", covers: ({ role }) => role === "skill" },
];

export function budgetOf({ budgets }: Report, atom: ReportAtom, level: Level): number | undefined {
  const measure = MEASURES.find((each) => each.level === level && each.covers(atom));
  return measure && budgets[measure.name];
}

/** By how many tokens `full` passes its budget, or 0. */
export function excess(report: Report, atom: ReportAtom): number {
  return Math.max(0, atom.tokens.full - (budgetOf(report, atom, "full") ?? Number.POSITIVE_INFINITY));
}
