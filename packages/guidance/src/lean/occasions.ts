import { splitTarget } from "@skillpress/compiler/links";
import { isMarkdown } from "@skillpress/compiler/repo";
import { countTokens } from "@skillpress/model/tokens";
import type { Candidate } from "../split/candidates.ts";
import { type Document, onLines } from "../split/document.ts";
import { headsGuidance, isMostly, type Purpose } from "../split/purpose.ts";

/** When an agent needs a section. */
export type Occasion = Exclude<Purpose, "code" | "table" | "reference">;

export interface Movable extends Candidate {
  tokens: number;
  occasion: Occasion;
  /** 0 always moves. 1 holds orders, and 2 is needed on every run, so they move in that order and only if they must. */
  reluctance: 0 | 1 | 2;
}

/** A section that names another file in every so many tokens is itself a guide to files. */
const TOKENS_PER_FILE = 100;

export function weigh(skill: Document, candidate: Candidate, firstStep: number | undefined): Movable {
  const { purpose, section, blocks, lines } = candidate;
  const tokens = countTokens(skill.lines.slice(lines));
  const as = (occasion: Occasion, reluctance: Movable["reluctance"] = 0): Movable => ({
    ...candidate,
    tokens,
    occasion,
    reluctance,
  });

  const cited = onLines(
    skill.citations.toSorted((a, b) => a.line - b.line),
    lines,
  );
  const files = new Set(cited.map(({ target }) => splitTarget(target).path).filter(isMarkdown));
  if (purpose !== "step" && files.size > 1 && files.size * TOKENS_PER_FILE > tokens) return as("guidance", 2);
  if (purpose === "guidance") {
    if (!headsGuidance(section)) return as("topic", 1);
    return isMostly(blocks, ({ type }) => type === "code") ? as("topic") : as("guidance", 2);
  }
  // What an author puts before the first step prepares for all of them.
  if (purpose === "topic" && lines[0] < (firstStep ?? 0)) return as("guidance", 2);
  return as(purpose === "code" || purpose === "table" || purpose === "reference" ? "topic" : purpose);
}
