import { findNames } from "./find-names.ts";
import { type Meaning, quote, readMeaning, sentenceAt } from "./meaning.ts";
import { type Place, Places } from "./place.ts";
import { readSpelling, type Spelling } from "./spelling.ts";
import { findSwitchedOff } from "./switched-off.ts";

export interface Mention extends Spelling, Meaning {
  /** In lower case, with hyphens. */
  name: string;
  line: number;
  sentence: string;
}

/** The places where a text names one of `names`, and is not just using the same word. */
export function findMentions(text: string, names: readonly string[], isProduct: (name: string) => boolean): Mention[] {
  const places = new Places(text);
  const isOff = findSwitchedOff(text);
  const mentions: Mention[] = [];
  for (const { name, index } of findNames(text, names)) {
    const written = text.slice(index, index + name.length);
    const place = places.at(index, index + written.length);
    const spelling = place.part === "setting" || isOff(place.line) ? undefined : readSpelling(place);
    if (!spelling) continue;
    // Spelling alone rules most places out, so the wording is read only when it is asked for.
    let known: Meaning | undefined;
    const meaning = (): Meaning => {
      known ??= readMeaning(place, spelling);
      return known;
    };
    if (!isName(written, place, spelling, meaning, isProduct(name))) continue;
    mentions.push({ name, line: place.line, sentence: quote(sentenceAt(place), written), ...spelling, ...meaning() });
  }
  return mentions;
}

const SPEAKS_OF_SKILLS = /\b(?:skills?|(?:sub-?)?agents?)\b|技能|навык/i;
const CALLS = /(?:invoke|load:?|dispatch|spawn|per|that['’]s|,) $/i;

/** The likelier a name is to be an ordinary word, the more its spelling and its sentence must show that it is not. */
function isName(
  written: string,
  place: Place,
  { form, role, runs }: Spelling,
  meaning: () => Meaning,
  isProduct: boolean,
): boolean {
  const { part, before, after, header } = place;
  const heading = place.headings[0] ?? "";
  // A command in a fence is most often in a sample of output, or is another program's.
  if (part === "code")
    return runs === true || (form === "called" && role !== "command" && (meaning().isStated || after.startsWith("/")));
  if (form === "called" || form === "named") return true;
  if (part === "heading" && form === "bare") return false;

  const opensEntry = /^[\s|*`[]*$/.test(before) && (part === "item" || part === "row");
  const isListed = opensEntry && (form === "marked" || /^(?:$| ?[-—–:|(])/.test(after));
  const isAmongSkills = isListed && SPEAKS_OF_SKILLS.test(`${heading} ${header}`);
  if (written.includes(" ")) {
    return (
      form === "marked" &&
      /^[A-Z]/.test(written) &&
      (isAmongSkills || (isListed && /integration|related/i.test(heading)))
    );
  }
  if (isAmongSkills) return true;
  const isAsNamed = written === written.toLowerCase();
  if (written.includes("-") && !isProduct) {
    return form === "marked" || (isAsNamed && (meaning().isStated || !/\b(?:an?|no|any|each|every) $/i.test(before)));
  }
  if (part === "description")
    return isAsNamed && meaning().type === "alternative" && /(?:(?:use|see|prefer|or) |\()[`"']?$/.test(before);
  if (form !== "marked" || !before.endsWith("`")) return false;
  const sentence = sentenceAt(place);
  if (SPEAKS_OF_SKILLS.test(sentence.before + sentence.after)) return true;
  return !isProduct && meaning().isStated && (isListed || CALLS.test(sentence.before));
}
