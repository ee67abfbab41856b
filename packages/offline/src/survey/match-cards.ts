import { groupBy } from "@skillpress/model/collections";
import type { CardFile, Section } from "./card-files.ts";
import { Libraries } from "./libraries.ts";
import { type ApiMatch, matchApi } from "./match-api.ts";
import { isForOtherLanguage, languagesIn, mentions, slug } from "./names.ts";
import type { Project, Use } from "./project.ts";

/** Many sections use a popular API in passing. Only the best few are about it. */
const SECTIONS_PER_API = 3;

export interface Match {
  anchor: string;
  file?: string;
  use: Use;
  /** Completes "The project depends on X, ...". */
  because: string;
}

type ApiCandidate = Match & ApiMatch;

/** The sections that a project calls for, among the card files of one skill. */
export function matchCards(files: readonly CardFile[], project: Project): Match[] {
  const skillName = files[0]?.skill?.name ?? "";
  const libraries = new Libraries(files, skillName);
  const isUsed = (key: string): boolean => project.packages.has(key);
  const namesakes = libraries.common.filter((key) => mentions(slug(skillName), key));
  if (isForOtherLanguage(skillName, project.languages)) return [];
  if (namesakes.length > 0 && !namesakes.some(isUsed)) return [];
  const isSkillUsed =
    libraries.common.some(isUsed) || languagesIn(skillName).length > 0 || slug(skillName).split("-").some(isUsed);

  const matches: Match[] = [];
  const candidates: ApiCandidate[] = [];
  for (const file of files) {
    const subjects = libraries.subjectsOf(file);
    const listed = libraries.listedBy(file);
    const inTitles = new Set(file.sections.flatMap(({ topic }) => libraries.inTitle(topic, file)));
    const alternatives = listed.filter((key) => inTitles.has(key));
    // The library that earns the file's general sections. One section on a plugin does not make the file about it.
    const opener = [...subjects, ...(alternatives.length > 1 ? alternatives : [])].find(isUsed);
    for (const section of file.sections) {
      const place = { anchor: section.anchor, file: file.path };
      const titled = libraries.inTitle(section.topic, file);
      const own = titled.length > 0 ? titled : subjectsOfCards(section, libraries);
      if (own.length > 0 && !own.some(isUsed)) continue;
      const isListed = opener || listed.every(isUsed) || own.some((key) => !listed.includes(key));
      const named = titled.length > 0 || isListed ? own.find(isUsed) : undefined;
      const isGeneral = opener && (subjects.includes(opener) || isNeutral(section, libraries, isUsed));
      const use = project.packages.get(named ?? (isGeneral ? opener : ""));
      if (use) {
        matches.push({
          ...place,
          use,
          because: named ? "which this section covers" : "which this section's file covers",
        });
        continue;
      }
      const api = isSkillUsed || opener ? matchApi(section, project) : undefined;
      const isCommonApi = libraries.common.some((key) => api?.use.name.startsWith(`${key}.`));
      if (api && (api.isTitle || isCommonApi || (listed.length <= 2 && subjects.length === 0))) {
        candidates.push({ ...place, ...api, because: "which this section explains" });
      }
    }
  }
  return [...matches, ...[...groupBy(candidates, ({ use }) => use.name).values()].flatMap(best)];
}

/** The first library that each card names, or all of them where the card offers a choice. */
function subjectsOfCards({ cards }: Section, libraries: Libraries): string[] {
  return cards.flatMap(({ what }) => {
    const named = libraries.inText(what);
    return /\b(?:or|between) `/.test(what) ? named : named.slice(0, 1);
  });
}

/** In a file of alternatives, a section that names none may still speak in the terms of one. */
function isNeutral({ cards }: Section, libraries: Libraries, isUsed: (key: string) => boolean): boolean {
  const named = libraries.inText(cards.map((card) => `${card.problem} ${card.use_when} ${card.expected}`).join(" "));
  const leadsWithApi = cards.every(({ what }) => /^[^`]{0,25}`/.test(what));
  return !leadsWithApi && (named.length === 0 || named.some(isUsed));
}

function best(candidates: ApiCandidate[]): Match[] {
  const titled = candidates.filter(({ isTitle }) => isTitle);
  return (titled.length > 0 ? titled : candidates).sort((a, b) => a.position - b.position).slice(0, SECTIONS_PER_API);
}
