/**
 * A name, its English phrases with commas between them, and a pattern of its Chinese words and Russian stems.
 * `^` ties a phrase to the start of the text and `$` to its end.
 */
type Row<Name> = readonly [name: Name, english: string, others: RegExp];

const WORD = /[a-z]+/g;
const CHINESE_OR_RUSSIAN = /[а-яё\u4e00-\u9fff]/;

/**
 * Makes a function that names the first row with a phrase in a lower-case text. Looking phrases up by their first word
 * costs a build much less than a pattern for each row would.
 */
export function phraseTable<const Name>(rows: readonly Row<Name>[]): (text: string) => Name | undefined {
  const byFirstWord = new Map<string, { phrase: string; row: number }[]>();
  rows.forEach(([, english], row) => {
    for (const phrase of english.split(/,\s+/)) {
      const words = phrase.match(WORD) ?? [];
      const first = words[0] ?? "";
      const padded = `${phrase.startsWith("^") ? "^" : ""} ${words.join(" ")} ${phrase.endsWith("$") ? "$" : ""}`;
      byFirstWord.set(first, [...(byFirstWord.get(first) ?? []), { phrase: padded, row }]);
    }
  });
  return (text) => {
    const words = text.match(WORD) ?? [];
    let best = CHINESE_OR_RUSSIAN.test(text) ? rows.findIndex((row) => row[2].test(text)) : -1;
    let padded: string | undefined;
    for (const word of words) {
      const candidates = byFirstWord.get(word);
      if (!candidates) continue;
      padded ??= `^ ${words.join(" ")} $`;
      for (const { phrase, row } of candidates) if ((best < 0 || row < best) && padded.includes(phrase)) best = row;
    }
    return best < 0 ? undefined : rows[best]?.[0];
  };
}
