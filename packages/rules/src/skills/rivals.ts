import { isTrue, textOf } from "@skillpress/compiler/markdown";
import { baseName, folderOf } from "@skillpress/compiler/repo";
import { append, groupBy, sum } from "@skillpress/model/collections";
import { termsOf } from "@skillpress/model/search/terms";
import type { CheckedFile, Repo } from "../repo.ts";
import { countUses, likelyPairs } from "./likely-pairs.ts";
import { isSkill } from "./skill-fields.ts";

/** The cosine of two descriptions, with rare terms weighing most. */
const COMPETING = 0.4;
/** Fewer say too little to judge by. */
const MIN_SHARED_TERMS = 4;
const EXCLUSION =
  /(?:\b(?:not for|(?:do not|don['’]t|never) (?:use|trigger))\b|不适用|不用于|не для |не использ)[^.。]*/gi;

interface Entry {
  file: CheckedFile;
  name: string;
  /** What the description asks for, without what it says the skill is not for. */
  wanted: string;
  terms: Set<number>;
}

export interface Rivalry {
  skill: Entry;
  rival: Entry;
  share: number;
}

/** For each skill, the earlier one that asks most nearly for the same requests, where neither names the other. */
export function findRivals({ files }: Repo): Rivalry[] {
  const entries = [...files.values()]
    .filter((file) => isSkill(file) && !isTrue(file.data["disable-model-invocation"]))
    .map(entryOf);
  const uses = countUses(entries);
  // What many descriptions say is a template's wording, and tells no skill from another.
  const weightOf = (term: number): number => Math.log(1 + entries.length / (uses.get(term) ?? 1)) ** 2;
  const weights = new Map(entries.map((entry) => [entry, sum(entry.terms, weightOf)]));
  const filesOf = groupBy(files.values(), ({ place }) => place.skill);
  const names = ({ file }: Entry, { name }: Entry): boolean => {
    const word = new RegExp(`(?<![\\w-])${name.replace(/[^\p{L}\p{N}]/gu, "\\W")}(?![\\w-])`, "iu");
    const marked = new RegExp(`[\`/:*[(]${word.source}|${word.source} skill|\\b(?:use|see) ${word.source}`, "iu");
    const pattern = name.includes("-") ? new RegExp(word.source.replaceAll("\\W", "[-_]"), "iu") : marked;
    return (filesOf.get(file.path) ?? []).some(({ lines }) => pattern.test(lines.text));
  };

  const close = new Map<Entry, Rivalry[]>();
  for (const [skill, rival] of likelyPairs(entries, COMPETING / 2)) {
    const shared = [...skill.terms].filter((term) => rival.terms.has(term));
    const both = sum(shared, weightOf);
    const share = both / Math.sqrt((weights.get(skill) ?? 1) * (weights.get(rival) ?? 1));
    // Namesakes are one skill that is kept in two places.
    if (share < COMPETING || shared.length < MIN_SHARED_TERMS || skill.name === rival.name) continue;
    if (hasOwnSubject(skill, rival) && hasOwnSubject(rival, skill)) continue;
    append(close, skill, { skill, rival, share });
  }
  return [...close.values()].flatMap(
    (all) =>
      all.sort((a, b) => b.share - a.share).find(({ skill, rival }) => !names(skill, rival) && !names(rival, skill)) ??
      [],
  );
}

/** Whether a skill is named after something that the other never speaks of, as with one text for iOS and for Android. */
function hasOwnSubject(skill: Entry, other: Entry): boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const [own, others] = [wordsOf(skill.wanted), wordsOf(`${other.name} ${other.wanted}`)];
  // A name may shorten its subject, as `py` does, and five letters stand for a word in any of its forms.
  const subjects = wordsOf(skill.name).flatMap((part) =>
    own.includes(part) ? part : (own.find((word) => word.startsWith(part.slice(0, 5))) ?? []),
  );
  return subjects.some((subject) => !others.some((word) => word.slice(0, 5) === subject.slice(0, 5)));
}

function entryOf(file: CheckedFile): Entry {
  const described = `${textOf(file.data.description) ?? ""} ${textOf(file.data.when_to_use) ?? ""}`;
  const wanted = described.replace(EXCLUSION, "");
  const terms = termsOf(wanted).filter(({ isFragment }) => !isFragment);
  return {
    file,
    name: textOf(file.data.name) ?? baseName(folderOf(file.path)),
    wanted,
    terms: new Set(terms.map(({ key }) => key)),
  };
}
