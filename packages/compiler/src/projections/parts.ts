import { headingLabel } from "./blocks.ts";
import type { Passage } from "./passages.ts";
import { BAD_EXAMPLE, EXAMPLE_HEADING, STEP } from "./wording.ts";

const LONGEST_HEADING = 150;

/** The passages directly under one heading. */
export interface Part {
  heading: Passage | undefined;
  passages: Passage[];
  /** Whether it is a step or is in one. */
  isStep: boolean;
  /** What the whole text is called, if that says anything of its parts. */
  topic: string;
}

export function toParts(content: readonly Passage[], title: string): Part[] {
  const topic = title.length < LONGEST_HEADING ? headingLabel(title) : "";
  const parts: Part[] = [];
  let part: Part | undefined;
  // The text under a heading goes on after a tag that closes.
  const beforeTags = new Map<Passage | undefined, Part>();
  content.forEach((passage) => {
    const { heading } = passage;
    if (!part || part.heading !== heading) {
      if (part) beforeTags.set(part.heading, part);
      part = beforeTags.get(heading);
    }
    if (!part) {
      let step = heading;
      while (step && !STEP.test(step.prose)) step = step.heading;
      part = { heading, passages: [], isStep: step !== undefined, topic };
      parts.push(part);
    }
    part.passages.push(passage);
  });
  return parts;
}

/** Whether a part's heading, one above it or the topic is worded so. */
export function isUnder(part: Part, wording: RegExp): boolean {
  for (let { heading } = part; heading; heading = heading.heading) {
    if (heading.prose.length < LONGEST_HEADING && wording.test(heading.label)) return true;
  }
  return part.topic !== "" && wording.test(part.topic);
}

export function isExample(part: Part): boolean {
  return isUnder(part, EXAMPLE_HEADING) || isUnder(part, BAD_EXAMPLE);
}
