import { LABEL_DEPTH, openingOf, type Passage } from "./passages.ts";
import { BAD_EXAMPLE, CONDITION, FIX, GOOD_EXAMPLE, LEANS_BACK, POINTS_AHEAD, QUALIFIES, SYMPTOMS } from "./wording.ts";

/** This many passages before a fix are taken to state its problem. */
const PROBLEM_LENGTH = 5;

/** Links each passage to those that it cannot be shown without. */
export function linkNeeds(passages: readonly Passage[]): void {
  linkNeighbours(passages);
  linkCures(passages);
}

function addNeed(passage: Passage, ...needs: Passage[]): void {
  passage.needs = [...passage.needs, ...needs];
}

/** Ties a passage to the one that it continues, to the exception that follows it, and to a condition above it. */
function linkNeighbours(passages: readonly Passage[]): void {
  let conditions: Map<Passage | undefined, Passage> | undefined;
  for (let passage = passages[0]; passage; passage = passage.next) {
    const { type, previous } = passage;
    const isText = type === "text";
    const start = isText || type === "item" ? openingOf(passage.prose) : "";
    const condition = conditions?.get(passage.heading);
    if (isText && CONDITION.test(start)) {
      conditions ??= new Map();
      if (!passage.introduces) conditions.set(passage.heading, passage);
    } else if (condition) addNeed(passage, condition);
    if (!previous || type === "heading") continue;
    // One paragraph may stand between "the command below" and the command.
    const pointer = !isText && previous.type === "text" ? previous.previous : undefined;
    if (pointer?.type === "text" && POINTS_AHEAD.test(pointer.prose)) addNeed(pointer, passage);
    if (start === "" || previous.introduces || previous.type === "skipped") continue;
    const qualifies = QUALIFIES.test(start);
    if (qualifies) addNeed(previous, passage);
    if (qualifies || LEANS_BACK.test(start)) addNeed(passage, previous);
  }
}

/** A bad example needs the good one after it. A problem and its fix need each other. */
function linkCures(passages: readonly Passage[]): void {
  let bad: Passage[] = [];
  let start = 0;
  for (let index = 0; index < passages.length; index++) {
    const passage = passages[index] as Passage;
    if (passage.type === "row") continue;
    const words = openingOf(passage.prose);
    const isFix = FIX.test(words);
    const isLabel = passage.depth === LABEL_DEPTH;
    const isSymptom = isLabel && SYMPTOMS.test(words);
    // Whatever its name, the part after the symptoms is what to do about them.
    const last = bad.at(-1);
    const followsSymptoms = last && passage.type === "heading" && !isSymptom && SYMPTOMS.test(last.prose);
    if (isFix || followsSymptoms || (last && GOOD_EXAMPLE.test(words))) {
      const cure = passages.slice(index, index + 4).find(({ introduces }) => !introduces) ?? passage;
      const near = isFix ? passages.slice(Math.max(start, index - PROBLEM_LENGTH), index) : [];
      const stated = near.filter(
        ({ type, block }) => type !== "heading" && (passage.type !== "item" || block === passage.block),
      );
      for (const fault of [...bad, ...stated]) addNeed(fault, cure);
      addNeed(passage, ...stated.filter(({ type, introduces }) => type !== "code" && !introduces));
      bad = [];
      start = passages.indexOf(cure, index) + 1;
    } else if (isSymptom || BAD_EXAMPLE.test(words)) bad.push(passage);
    else if (passage.type === "heading" && passage.depth < LABEL_DEPTH) {
      bad = [];
      start = index;
    }
  }
}
