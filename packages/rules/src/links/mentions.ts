import { baseName, folderOf } from "@skillpress/compiler/repo";

/** A run of the characters that paths, globs and placeholders are made of. */
const WORD = /[\w./*{}<>$@+-]+/g;
const PLAIN_NAME = /^[\w.@+-]+$/;
const WILDCARD = /[*{<$]/;
const READ_BY_STEM = /\b(?:read|see|load|open|consult|follow) (?:the )?(?:`|\*\*)(\w+)[`*]/g;
const FILE_IN_WORDS =
  /\bthe [`*]*((?:(?!the )[a-z\d]+[ -]){0,3}?[a-z\d]+)[`*]* (guide|reference|doc|document|file|template|checklist|script|prompt)\b/g;
const MAX_WORD_LENGTH = 300;

/** The words of a text that may be paths, without the punctuation and emphasis around them. Expects lower case. */
export function pathWords(text: string): Set<string> {
  const words = new Set<string>();
  for (const word of new Set(text.replaceAll("\\", "/").match(WORD))) {
    if (word.length > MAX_WORD_LENGTH) continue;
    words.add(word.replace(/^(?:\*\*(?!\/)|[<@](?=[\w.]+[/.]))/, "").replace(/(?<=\w)[.*>]+$|(?<=\/)\.+$/, ""));
  }
  return words;
}

/** `a/b/c`, `b/c` and `c`. */
export function tails(path: string): string[] {
  const parts = path.split("/");
  return parts.map((_, index) => parts.slice(index).join("/"));
}

/**
 * The names that one text could be using for files, in any letter case. It errs towards yes, since calling a file
 * unused that is in use is the worse mistake.
 */
export function mentionsIn(text: string, isProse: boolean): { keys: Set<string>; text: string } {
  const folded = text.normalize("NFC").toLowerCase().replaceAll("%20", " ");
  const keys = new Set<string>();
  for (const word of pathWords(folded)) {
    const name = baseName(word);
    keys.add(`file:${name}`);
    // In prose, "scripts" is a word; a folder has a slash. Code joins paths from bare names, and imports by them.
    if (word.includes("/") || !isProse) for (const tail of tails(word.replace(/\/$/, ""))) keys.add(`folder:${tail}`);
    if (!isProse) for (const part of name.split(".")) keys.add(`stem:${part}`);
    else if (word.includes("/") || /[-_]/.test(name)) keys.add(`stem:${name}`).add(`stem:${name.split(".").at(-1)}`);
    const parts = word.split("/");
    const wild = parts.findLastIndex((part, index) => WILDCARD.test(part) && !WILDCARD.test(parts[index - 1] ?? "*"));
    if (wild > 0) for (const tail of tails(parts.slice(0, wild).join("/"))) keys.add(`folder:${tail}`);
    else if (!isProse && name.startsWith("*.")) keys.add(`extension:${name.slice(2)}`);
  }
  for (const [, module = ""] of folded.matchAll(/ -m ([\w.]+)/g)) keys.add(`stem:${module.split(".").at(-1)}`);
  if (isProse) for (const stem of stemsInWords(folded)) keys.add(`stem:${stem}`);
  return { keys, text: folded };
}

/** The files that "the rollback guide", "the validator template" or "read `rollback`" may mean. A topic alone is none. */
function* stemsInWords(text: string): Generator<string> {
  for (const [, marked] of text.matchAll(READ_BY_STEM)) yield marked as string;
  for (const [, phrase = "", noun = ""] of text.matchAll(FILE_IN_WORDS)) {
    const words = phrase.trim().split(/[\s-]+/);
    for (const joint of ["-", "_"]) yield* [words.join(joint), [...words, noun].join(joint)];
  }
}

/** The keys of `mentionsIn` that point to a file, given its path within its skill. */
export function keysFor(path: string): string[] {
  const folded = path.normalize("NFC").toLowerCase();
  const name = baseName(folded);
  const keys = [`file:${name}`, `stem:${name.replace(/(?<=.)\.[^.]*$/, "")}`, `extension:${name.split(".").at(-1)}`];
  for (let folder = folderOf(folded); folder !== ""; folder = folderOf(folder))
    keys.push(`folder:${folder}`, `folder:${baseName(folder)}`);
  return keys;
}

/** The parts of a path that are no single word, as with spaces or Chinese, and have to be looked for in the text. */
export function unusualNames(path: string): string[] {
  const parts = path.normalize("NFC").toLowerCase().split("/");
  return parts.filter((part) => !PLAIN_NAME.test(part));
}
