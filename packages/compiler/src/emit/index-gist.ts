import { STOP_WORDS } from "@skillpress/model/search/stop-words";
import { foldWord, stem } from "@skillpress/model/search/words";

/** What descriptions say whatever their subject. */
const FILLER: ReadonlySet<string> = new Set(
  `use used uses using skill skills user users ask asks asked want wants need needs mention mentions says trigger triggers
  invoke invoked proactively whenever must always master masters expert expertise elite specialist specializing specializes
  comprehensive comprehensively effective effectively robust powerful modern advanced professional production-ready
  production-grade including includes include covers covering provides provide helps help guide guides guidance
  implement implements implementing create creates creating etc e.g i.e like via across within based
  build building complex proven proper optimal best practices various multiple mandatory`.split(/\s+/),
);
/** These turn round what follows, so it is kept word for word. */
const NEGATION = /^(?:no|not|nor|never|without|except|unless|avoid|cannot|instead|rather|\w+n['’]t|не|нет|без)$/;
/** Stop words that a claim changes without. */
const CONDITIONS: ReadonlySet<string> = new Set(["if", "before", "after", "only", "until"]);
/** Stop words that are kept between two words, which would not read as a phrase without. */
const LINKS: ReadonlySet<string> = new Set(["for", "from", "into", "to", "with"]);

/** A word with its punctuation. In a script without spaces that is a clause. */
const WORD = /[^\s，。、；：]+[，。、；：]?/g;
const EDGES = /^[^\p{L}\p{N}]+|[^\p{L}\p{M}\p{N}+#]+$/gu;
const MARKUP = /[`*"“”()[\]]/g;
const SENTENCE_END = /[.;!?。；]$/;
const PAUSE = /[,.;:!?，。、；：]+$/;
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u9fff]/;
const UNSPACED_RUN = /[ -~]+|[^ -~]\p{M}*/gu;
const MAX_KNOWN_WORDS = 50_000;

interface Word {
  /** As written, less its markup. */
  text: string;
  /** In lower case, without punctuation. */
  plain: string;
  /** Of each of its parts that says something. A word with none is filler. */
  stems: string[];
  /** The punctuation that it ends with. */
  pause: string;
  isNegation: boolean;
  isNumber: boolean;
}

const encoder = new TextEncoder();
/** Longer than any gist. */
const scratch = new Uint8Array(1024);
const known = new Map<string, Word>();

export function wordsOf(text: string): Word[] {
  return (text.match(WORD) ?? []).map(toWord);
}

function toWord(written: string): Word {
  let word = known.get(written);
  if (!word) {
    const plain = foldWord(written.replace(EDGES, ""));
    const parts = FILLER.has(plain) ? [] : plain.split(/[-_/]+/);
    const stems = parts.filter(saysSomething).map(stem);
    const text = written.replace(MARKUP, "");
    const pause = PAUSE.exec(text)?.[0] ?? "";
    word = { text, plain, stems, pause, isNegation: NEGATION.test(plain), isNumber: /^\d/.test(text) };
    if (known.size === MAX_KNOWN_WORDS) known.clear();
    known.set(written, word);
  }
  return word;
}

function saysSomething(part: string): boolean {
  return part !== "" && !FILLER.has(part) && (!STOP_WORDS.has(part) || CONDITIONS.has(part));
}

/** The words of `text` that tell a reader of `name` something new, in their order. A gist may end after any of them. */
export function keywordsOf(text: string, name: string): string[] {
  const keywords: string[] = [];
  const words = newWords(wordsOf(text), name);
  let pending = "";
  words.forEach(({ text: word, stems, isNegation, pause }, at) => {
    pending += /[，。、；：]$/.test(word) ? word : `${word} `;
    // It does not end on "not for", or on the first word of a sentence.
    const opens = !pause && SENTENCE_END.test(words[at - 1]?.pause ?? "") && at < words.length - 1;
    if (stems.length === 0 || isNegation || opens) return;
    keywords.push(...(UNSPACED.test(pending) ? (pending.match(UNSPACED_RUN) ?? []) : [pending]));
    pending = "";
  });
  return keywords;
}

function newWords(words: readonly Word[], name: string): Word[] {
  const said = new Set(name.split("-").flatMap((part) => toWord(part).stems));
  const kept: Word[] = [];
  let isNegated = false;
  words.forEach((word, at) => {
    isNegated ||= word.isNegation;
    const last = kept.at(-1);
    const isOpen = last !== undefined && !last.pause;
    // A version says nothing without the name before it.
    if (isNegated || word.stems.some((each) => !said.has(each) || words[at + 1]?.isNumber)) {
      const before = words[at - 1];
      if (isOpen && last === words[at - 2] && before && LINKS.has(before.plain)) kept.push(before);
      kept.push(word);
      if (!isNegated) for (const each of word.stems) said.add(each);
    } else if (isOpen && word.pause) {
      // The pause outlives its word, or two phrases would read as one.
      kept[kept.length - 1] = { ...last, text: last.text + word.pause, pause: word.pause };
    }
    if (SENTENCE_END.test(word.pause)) isNegated = false;
  });
  return kept;
}

/** As many of the keywords as fit. Bytes stand in for tokens: they are as even between scripts, and free to count. */
export function joinKeywords(keywords: readonly string[], maxBytes: number): string {
  let gist = "";
  let room = maxBytes;
  for (const keyword of keywords) {
    room -= Buffer.byteLength(keyword);
    if (room < 0) break;
    gist += keyword;
  }
  return gist.trimEnd().replace(PAUSE, "");
}

/** The text as it stands, up to the last word that fits. */
export function openingOf(text: string, maxBytes: number): string {
  const { read } = encoder.encodeInto(text, scratch.subarray(0, maxBytes));
  if (read === text.length) return text;
  const space = text.lastIndexOf(" ", read);
  return `${text.slice(0, space > read / 2 ? space : read).replace(PAUSE, "")}…`;
}
