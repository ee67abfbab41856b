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
}

export type Projections = Record<Level, string>;

/** Projections by id, in blocks so that the page inflates only what it shows. */
export type TextBlock = [id: string, projections: Projections][];

export const DATA_ELEMENT = "data";
export const APP_ELEMENT = "app";

export function blockElement(block: number): string {
  return `text-${block}`;
}
