import type { Section } from "./card-files.ts";
import { DOTTED_NAME, mentions, slug } from "./names.ts";
import type { Project, Use } from "./project.ts";

/** A card names its own API early. What comes later is detail. */
const LEAD_LENGTH = 100;

export interface ApiMatch {
  use: Use;
  /** The section's anchor names the API too. */
  isTitle: boolean;
  position: number;
}

/** The API that a section is about, if the project's code uses it. */
export function matchApi({ topic, cards }: Section, { names }: Project): ApiMatch | undefined {
  const identifier = topic.replaceAll("-", "_");
  const isIdentifier =
    topic.includes("-") || (topic.length > 5 && cards.some(({ what }) => what.includes(`\`${topic.slice(0, 6)}`)));
  const titled = isIdentifier ? names.get(identifier) : undefined;
  if (titled) return { use: titled, isTitle: true, position: 0 };
  for (const { what } of cards) {
    const span = /`([^`]+)`/.exec(what);
    if (!span?.[1] || span.index > LEAD_LENGTH || !/^[@[]?[\w.:]+(?:$|[(\]]| = )/.test(span[1])) continue;
    const name = span[1].match(DOTTED_NAME)?.[0].replaceAll("::", ".") ?? "";
    const use = names.get(name);
    if (!use) continue;
    // The start of a dotted name is mostly its library, unless it is long: `monkeypatch.setattr`.
    const isTitle = name
      .split(".")
      .some((part, index, { length }) => (index === length - 1 || part.length > 7) && isNamed(topic, part));
    // Where the anchor names the API, the options shown are its signature. Elsewhere they are the point.
    const options = (span[1].match(/\b\w+(?==)/g) ?? []).filter((option) => !isTitle || isNamed(topic, option));
    if (!options.every((option) => names.has(option))) continue;
    const isDistinctive = /[._]|[a-z][A-Z]/.test(name) || (isTitle && /\bfixtures?\b/.test(what));
    if (isDistinctive) return { use, isTitle, position: span.index };
  }
  return undefined;
}

/** Allows for an ending: `parametrize` and "parametrization". */
function isNamed(topic: string, identifier: string): boolean {
  const word = slug(identifier);
  return mentions(topic, word) || (word.length > 7 && topic.includes(word.slice(0, -1)));
}
