import { isTrue } from "@skillpress/compiler/markdown";
import { isRecord, oncePerObject } from "@skillpress/model/collections";
import { oneLine } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import type { CheckedFile } from "@skillpress/rules/repo";
import { bodyRange } from "@skillpress/rules/skills/skill-body";
import { breakDown, type SectionCost } from "./breakdown.ts";
import { type ConstraintSection, findConstraints } from "./constraints.ts";
import { type Flow, findFlow } from "./flow.ts";
import { type Language, languageOf } from "./language.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";

/** What the audit measures of a SKILL.md, once for all its rules. */
export interface Skill {
  file: CheckedFile;
  description: string;
  language: Language;
  tokens: number;
  bodyLines: number;
  sections: SectionCost[];
  sentences: Sentence[];
  /** Those that speak for the whole skill. */
  constraints: ConstraintSection[];
  /** Those that lie inside a step. */
  stepConstraints: ConstraintSection[];
  flow?: Flow;
}

export function isSkillFile({ path, place }: CheckedFile): boolean {
  return place.skill === path;
}

/** Not so for a skill that only a user may start, or one that the protocol's `triggers` load. */
export function isChosenByDescription({ data }: CheckedFile): boolean {
  return !isTrue(data["disable-model-invocation"]) && !isRecord(data.triggers);
}

export function descriptionOf({ data }: CheckedFile): string {
  return typeof data.description === "string" ? oneLine(data.description) : "";
}

export const skillOf = oncePerObject(measure);

function measure(file: CheckedFile): Skill {
  const { blocks, lines } = file;
  const [found, flow, description] = [findConstraints(blocks), findFlow(blocks), descriptionOf(file)];
  const constraints = found.filter(({ within }) => within === undefined);
  const sections = breakDown(file, constraints, flow);
  const [first, last] = bodyRange(file);
  return {
    file,
    description,
    language: languageOf(description, blocks),
    tokens: countTokens(lines.text),
    bodyLines: blocks.length > 0 ? last - first + 1 : 0,
    sections,
    sentences: sentencesOf(blocks),
    constraints,
    stepConstraints: found.filter(({ within }) => within !== undefined),
    flow,
  };
}
