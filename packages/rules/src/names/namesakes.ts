import type { Names } from "@skillpress/compiler/mentions";
import { slugify } from "@skillpress/model/ids";
import { listWords } from "@skillpress/model/text";

const MOST_LISTED = 4;

/** For a name that was looked for in the wrong plugin, as `plugin:name` or `plugin-name`: every plugin that has it. */
export function hintAtNamesakes(name: string, names: Names): string | undefined {
  const homesOf = (own: string): string[] => [
    ...new Set(names.files(own).flatMap(({ place }) => place.plugin?.name ?? [])),
  ];
  const homes = homesOf(name);
  if (homes.length > 0) return ask(homes.map((home) => `${home}:${name}`));
  for (const { index } of name.matchAll(/-/g)) {
    const [plugin, own] = [name.slice(0, index), name.slice(index + 1)];
    // Only where the repo writes its names this way is the first part known to be a plugin's.
    const prefixed = homesOf(own)
      .map((home) => `${slugify(home)}-${own}`)
      .filter((one) => names.has(one));
    if (prefixed.length > 0) return `There is no plugin "${plugin}" here. ${ask(prefixed)}`;
  }
  return undefined;
}

function ask(candidates: readonly string[]): string {
  const listed = candidates.slice(0, MOST_LISTED).map((one) => `"${one}"`);
  if (candidates.length > MOST_LISTED) listed.push(`${candidates.length - MOST_LISTED} more`);
  return `Did you mean ${listWords(listed, "or")}?`;
}
