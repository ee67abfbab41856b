import { matchesOf } from "@skillpress/model/text";

/** What one file can say, by itself, about the names that it may use. Which of them are names depends on the repo. */
export interface Candidates {
  /** In lower case with hyphens, separated by spaces. */
  words: string;
  /** The skill is named after a library or a program, so the bare name more often means that. */
  isProduct?: true;
}

// Each starts with the mark that it looks for, and looks back from there: that is many times faster than trying each word.
const HYPHENATED = /-(?<=([a-z\d]+-))([a-z\d]+(?:-[a-z\d]+)*)/gi;
const AFTER_A_MARK =
  /(?:[`/@$["“「«]|\*\*|:(?<=\w:)|(?:type|skill): )()([^\s\p{P}\p{S}]{2,40}(?: [A-Z][a-z]+){0,4})(?![\w-])/gu;
const BEFORE_A_ROLE =
  /(?:[Ss]kill|[Aa]gent|技能|智能体)(?<=()((?:[A-Z][a-z]+[ -]){0,4}[A-Za-z\d]+)["'”]? ?(?:[Ss]ub-?)?(?:[Ss]kill|[Aa]gent|技能|智能体))/g;
const ENTRY = /\n[-*|] ()([a-z\d]+)(?= ?(?:[-—–:|(]|\n))/g;

export function findCandidates(text: string, name: string, description = ""): Candidates {
  const words = new Set<string>(description.toLowerCase().match(/[a-z\d]{2,}/g));
  for (const pattern of [HYPHENATED, AFTER_A_MARK, BEFORE_A_ROLE, ENTRY]) {
    for (const [, start, rest] of matchesOf(text, pattern)) {
      const word = `${start}${rest}`.toLowerCase();
      if (!word.includes(" ")) words.add(word);
      // "The Code Review skill" may start at either capital.
      else word.split(" ").forEach((_, at, parts) => void words.add(parts.slice(at).join("-")));
    }
  }
  const spelled = name.replace(/\W/g, "[-_]?");
  const isProduct = new RegExp(String.raw`\b(?:import|from|install|add|require\()[ "']{1,2}${spelled}(?![\w-])`).test(
    text,
  );
  return { words: [...words].join(" "), ...(isProduct && { isProduct }) };
}
