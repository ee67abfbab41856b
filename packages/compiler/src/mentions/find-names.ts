interface Found {
  name: string;
  index: number;
}

const IN_WORD = /[\w-]/;

/**
 * Where a text has any of `names` as whole words, in any letter case and perhaps with spaces for hyphens. The longest
 * wins where they overlap. A pattern for each text's names would take longer to compile than this takes to run.
 */
export function findNames(text: string, names: readonly string[]): Found[] {
  // The one letter that grows in lower case would shift all that follows it.
  const lower = text.replaceAll("İ", "?").toLowerCase();
  const found: Found[] = [];
  for (const name of names) {
    const firstWord = name.slice(0, name.indexOf("-") > 0 ? name.indexOf("-") : name.length);
    for (let index = name ? lower.indexOf(firstWord) : -1; index >= 0; index = lower.indexOf(firstWord, index + 1)) {
      if (!isSpelt(name, lower, index)) continue;
      if (!IN_WORD.test(text.charAt(index - 1) + text.charAt(index + name.length))) found.push({ name, index });
    }
  }
  let end = 0;
  return found
    .sort((a, b) => a.index - b.index || b.name.length - a.name.length)
    .filter(({ name, index }) => {
      if (index < end) return false;
      end = index + name.length;
      return true;
    });
}

function isSpelt(name: string, text: string, start: number): boolean {
  for (let at = 0; at < name.length; at++) {
    const character = text[start + at];
    if (character !== name[at] && !(character === " " && name[at] === "-")) return false;
  }
  return true;
}
