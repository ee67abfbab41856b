import { outsideFences } from "@skillpress/model/markdown/fences";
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
const AFTER_A_MARK = /(?:[`/@$["“「«]|\*\*|:(?<=\w:))()([^\s\p{P}\p{S}]{2,40}(?: [A-Z][a-z]+){0,4})(?![\w-])/gu;
const BEFORE_A_ROLE =
  /(?:[Ss]kill|[Aa]gent|技能|智能体)(?<=()((?:[A-Z][a-z]+[ -]){0,4}[A-Za-z\d]+)["'”]? ?(?:[Ss]ub-?)?(?:[Ss]kill|[Aa]gent|技能|智能体))/g;
const ENTRY = /\n[-*|] ()([a-z\d]+)(?= ?(?:[-—–:|(]|\n))/g;

/** Code names a skill or an agent only to start it, or by its folder. */
const IN_CODE =
  /(?:type(?<=[_ ]type)\W{1,6}|[Ss]kill[(:]\W{0,3}|(?:Task|Agent)\(\W?|skills\/|agents\/|\.\.\/)(?:[\w-]+:+)?()([\w-]+)|\/scripts\/(?<=()([\w-]+)\/scripts\/)/g;
const BRINGS_IN = /\b(?:import|from|install|add|require\()[ "']{1,2}$/;

export function findCandidates(text: string, name: string, description = ""): Candidates {
  const words = new Set<string>(description.toLowerCase().match(/[a-z\d]{2,}/g));
  const prose = outsideFences(text)
    .map(([start, end]) => text.slice(start, end))
    .join("\n");
  const add = ({ 1: start = "", 2: rest = "", 4: folder = "" }: RegExpExecArray): void => {
    const word = (start + rest + folder).toLowerCase();
    if (!word.includes(" ")) words.add(word);
    // "The Code Review skill" may start at either capital.
    else word.split(" ").forEach((_, at, parts) => void words.add(parts.slice(at).join("-")));
  };
  for (const pattern of [HYPHENATED, AFTER_A_MARK, BEFORE_A_ROLE, ENTRY]) matchesOf(prose, pattern).forEach(add);
  matchesOf(text, IN_CODE).forEach(add);
  const isProduct = [name, name.replaceAll("-", "_")].some((spelled) => isBroughtIn(text, spelled));
  return { words: [...words].join(" "), ...(isProduct && { isProduct }) };
}

function isBroughtIn(text: string, name: string): boolean {
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + 1)) {
    if (BRINGS_IN.test(text.slice(Math.max(0, at - 12), at)) && !/[\w-]/.test(text[at + name.length] ?? ""))
      return true;
  }
  return false;
}
