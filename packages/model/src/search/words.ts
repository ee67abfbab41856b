import { stemmer as stemRussian } from "@orama/stemmers/russian";
import { stem as stemEnglish } from "porter2";

/** Scripts that are written without spaces. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`;
const MAX_STEMMED_LENGTH = 40;
/** The stemmer is slow, and changes no English word that ends otherwise. */
const MAY_HAVE_SUFFIX = /^[a-z]+$(?<=[sey]|ed|ing|[cglt]i|[eo]r|[alu]l|ic|[ae]nt|ism|ion)/;

let patterns: { word: RegExp; run: RegExp; unspaced: RegExp } | undefined;

/** Made on first use: these take milliseconds to compile, and an ASCII query needs none of them. */
export function unicodePatterns(): NonNullable<typeof patterns> {
  patterns ??= {
    word: new RegExp(String.raw`[${UNSPACED}]|${LETTER}+(?:\+\+|#)?`, "gu"),
    run: new RegExp(String.raw`[${UNSPACED}]+|${LETTER}+(?:[-_.]${LETTER}+)*(?:\+\+|#)?`, "gu"),
    unspaced: new RegExp(`^[${UNSPACED}]`, "u"),
  };
  return patterns;
}

export function isAscii(text: string): boolean {
  return !/[^\0-~]/.test(text);
}

/** Lower case, without accents on Latin letters. */
export function foldWord(word: string): string {
  if (isAscii(word)) return word.toLowerCase();
  const unaccented = word
    .toLowerCase()
    .normalize("NFD")
    .replace(/(?<=[a-z])[\u0300-\u036f]+/g, "");
  return unaccented.normalize("NFC").replaceAll("ё", "е");
}

/** Takes a folded word. English and Russian are stemmed; any other stays as it is. */
export function stem(word: string): string {
  if (word.length < 3 || word.length > MAX_STEMMED_LENGTH) return word;
  if (word.charCodeAt(0) < 0x80) return MAY_HAVE_SUFFIX.test(word) ? stemEnglish(word) : word;
  return /^[а-я]+$/.test(word) ? stemRussian(word) : word;
}

/** Every word in order, for matching phrases. In a script without spaces, each character is a word. */
export function stemmedWords(text: string): string[] {
  return (text.normalize("NFKC").match(unicodePatterns().word) ?? []).map((word) => stem(foldWord(word)));
}
