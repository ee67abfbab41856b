import { append } from "@skillpress/model/collections";
import { stemmedWords } from "@skillpress/model/search/words";

const ARTICLES = new Set(["a", "an", "the"]);
/** Such as `Notion+`, which without its sign is another word. */
const SIGNED_WORD = /(?<![a-z\d])[a-z\d]+[+#]+/g;
/** Such as `Node.js`, which is no file. */
const PRODUCT = /^[A-Z][a-z]+\.js$/;

/** What the user asked for, ready to be searched for whole words and phrases. */
export class RequestText {
  /** The words that could be a file's path. */
  readonly paths: string[];
  readonly #words: string[];
  readonly #signed: Set<string>;
  readonly #positions = new Map<string, number[]>();

  constructor(text: string) {
    this.paths = pathsIn(text);
    this.#words = wordsOf(text);
    this.#signed = new Set(signedWords(text));
    for (const [position, word] of this.#words.entries()) append(this.#positions, word, position);
  }

  has(phrase: string): boolean {
    const words = wordsOf(phrase);
    const starts = this.#positions.get(words[0] ?? "") ?? [];
    return (
      starts.some((start) => words.every((word, offset) => this.#words[start + offset] === word)) &&
      signedWords(phrase).every((word) => this.#signed.has(word))
    );
  }
}

function wordsOf(text: string): string[] {
  return stemmedWords(text).filter((word) => !ARTICLES.has(word));
}

function pathsIn(text: string): string[] {
  return text
    .split(/[\s"'`<>,;!?，。；：、（）]+/)
    .filter((word) => !word.includes("://"))
    .map((word) => word.replaceAll("\\", "/").replace(/^[([@]*(?:\.\/)?|(?:[:#]L?\d+)*[.:)\]]*$/g, ""))
    .filter((word) => /[./]/.test(word) && !PRODUCT.test(word));
}

function signedWords(text: string): string[] {
  return text.normalize("NFKC").toLowerCase().match(SIGNED_WORD) ?? [];
}
