import type { Atom } from "@skillpress/model/atom";
import { parseTriggers, type Trigger } from "@skillpress/model/triggers";
import type { Match } from "./match-cards.ts";
import { isForOtherLanguage, languagesIn, mentions, packageKey, slug } from "./names.ts";
import type { Project } from "./project.ts";

/** Packages whose names mostly mean something else in a skill's name. */
const EVERYDAY_WORDS = new Set(
  `api async auth build cache check cli click code common config context core coverage cors data debug deploy docs error
  errors event events format git http json log logging markdown mock net next open pattern request requests
  review schema sdk security server sql sync test testing text time tools tracing ui url utils web workflow yaml`.split(
    /\s+/,
  ),
);

/** A skill without cards is taken whole, if it clearly names something that the project declares. */
export function matchSkill(skill: Atom, project: Project): Match[] {
  const lead = skill.description.split(/\.\s/)[0] ?? "";
  if ([skill.name, lead].some((text) => isForOtherLanguage(text, project.languages))) return [];
  const name = slug(skill.name);
  const labels = [...(skill.tags ?? []), ...(skill.triggers ? phrases(parseTriggers(skill.triggers).trigger) : [])];
  const labelKeys = new Set(labels.map(slug));
  const properNames = new Set(properNamesIn(lead).map(slug));
  const libraries = new Set(skill.libraries?.map(packageKey));
  const places: [string, (key: string) => boolean][] = [
    ["libraries", (key) => libraries.has(key)],
    ["name", (key) => spellings(key).some((word) => mentions(name, word)) && !namesOtherProduct(name, key, project)],
    ["tags or triggers", (key) => spellings(key).some((word) => labelKeys.has(word))],
    ["description", (key) => spellings(key).some((word) => properNames.has(word))],
  ];
  for (const [place, names] of places) {
    for (const [key, use] of project.packages) {
      // An import alone may be of the standard library, and a language is too broad a reason.
      if (use.how === "imports" || languagesIn(key).length > 0 || !names(key)) continue;
      if (place === "description" && (namesOtherProduct(name, key, project) || isAboutUnused(name, lead, project)))
        continue;
      return [{ anchor: skill.id, use, because: `which this skill has in its ${place}` }];
    }
  }
  return [];
}

function spellings(key: string): string[] {
  const bare = key.replace(/css$/, "");
  return [key, bare, `${key}js`, `${key}-js`].filter((word) => !EVERYDAY_WORDS.has(word));
}

/** React Native is not React. */
function namesOtherProduct(name: string, key: string, { packages }: Project): boolean {
  return mentions(name, `${key}-native`) && !packages.has(`${key}-native`);
}

/** Whether the skill takes its name from a product, written with a capital, that the project lacks. */
function isAboutUnused(name: string, lead: string, { packages }: Project): boolean {
  const products = (lead.match(/(?<= )\p{Lu}\p{Ll}\p{L}+/gu) ?? []).filter((word) => languagesIn(word).length === 0);
  return products
    .map(slug)
    .some((product) => mentions(name, product) && !packages.has(product) && !EVERYDAY_WORDS.has(product));
}

/** Words in code style, and those after "with" or "using", in a sentence that does not list many alternatives. */
function properNamesIn(sentence: string): string[] {
  const tools = /\b(?:with|using) (.*)/.exec(sentence)?.[1]?.split(/,? (?:and|or) |, /) ?? [];
  const leading = tools.slice(0, /\bor\b/.test(sentence) ? 0 : 3).map((tool) => tool.split(/ (?:for|to|in) /)[0] ?? "");
  return [...(sentence.match(/`[^`]+`/g) ?? []), ...leading];
}

function phrases(trigger: Trigger): string[] {
  if (trigger.type === "request") return trigger.phrases;
  return trigger.type === "any" ? trigger.of.flatMap(phrases) : [];
}
