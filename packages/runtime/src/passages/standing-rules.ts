import { withoutMarkup } from "../resolve/repeats.ts";
import type { Passage } from "./outline.ts";
import type { SourceFile } from "./source-file.ts";
import { namesRules, statesRule } from "./wording.ts";

/** Shorter lines, such as labels, are in a core by chance. */
const MIN_QUOTE = 12;

/** The rules that a skill's core quotes. They hold whatever the task, so they come with any passage of the skill. */
export function standingRules({ outline }: SourceFile, core: string): Passage[] {
  const quoted = withoutMarkup(core);
  // Cut at every stop, unlike `splitSentences`: a piece too many costs nothing, and one too few loses a rule.
  const isQuoted = (text: string): boolean =>
    text
      .split(/\n|(?<=[.!?])\s|(?<=[。！？])/)
      .map(withoutMarkup)
      .some((sentence) => sentence.length >= MIN_QUOTE && quoted.includes(sentence));
  return outline.passages.flatMap(({ chapter, blocks }) => {
    const areRules = namesRules(chapter.heading?.text ?? "");
    return blocks
      .filter(
        (block) => (areRules || [block, ...block.frame].some(({ text }) => statesRule(text))) && isQuoted(block.text),
      )
      .map((block) => ({ chapter, blocks: [block] }));
  });
}
