import type { Atom, Level } from "@skillpress/model/atom";
import type { Diagnostic } from "@skillpress/model/diagnostic";

// What the writer hands to the page. Both travel in one file, so this needs no version.

export type ReportAtom = Omit<Atom, "projection" | "content_hash" | "cards" | "triggers" | "ondemand"> & {
  /** The block that holds its projections. */
  block: number;
};

/** In tokens. */
export interface Budgets {
  index: number | "none";
  summary: number;
  core: number;
  section: number;
  /** What a SKILL.md is advised to stay under. */
  skill: number;
}

export interface ReportData {
  name: string;
  version: string;
  tokenizer: string;
  indexTokens: number;
  budgets: Budgets;
  atoms: ReportAtom[];
  diagnostics: Diagnostic[];
  quotes: [file: string, lines: QuotedLines][];
}

/** The lines of a file that are at or near a finding, by number. */
export type QuotedLines = Record<number, string>;

/** How many lines are quoted on each side of a finding's. */
export const LINES_AROUND = 3;

export type Projections = Record<Level, string>;

/** Projections by id, in blocks so that the page inflates only what it shows. */
export type TextBlock = [id: string, projections: Projections][];

export const DATA_ELEMENT = "data";
export const SEARCH_ELEMENT = "search-index";
export const APP_ELEMENT = "app";

export function blockElement(block: number): string {
  return `text-${block}`;
}
