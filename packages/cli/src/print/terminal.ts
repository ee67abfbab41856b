import { eastAsianWidth } from "get-east-asian-width";
import picocolors from "picocolors";

export type Style = ReturnType<typeof picocolors.createColors>;

/** Controls, and the marks that reorder or break a line. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const CONTROL_PICTURES = 0x2400;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function styleFor(stream: NodeJS.WriteStream): Style {
  return picocolors.createColors(isTerminal(stream) && !process.env.NO_COLOR);
}

/** One line that cannot steer a terminal. Each unsafe character becomes one visible one, so offsets still hold. */
export function harmless(text: string): string {
  return text.replace(UNSAFE, (character) =>
    character < " " ? String.fromCharCode(CONTROL_PICTURES + character.charCodeAt(0)) : "\ufffd",
  );
}

/** As `harmless`, keeping line ends and tabs. */
export function harmlessLines(text: string): string {
  return text.replace(/[^\n\t]+/g, harmless);
}

let segmenter: Intl.Segmenter | undefined;

/** The terminal columns that harmless text takes. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  // Made on first use, since it loads Unicode data.
  segmenter ??= new Intl.Segmenter("en");
  let width = 0;
  for (const { segment } of segmenter.segment(text)) {
    if (/\p{Emoji_Presentation}|\p{Emoji}\ufe0f/u.test(segment)) width += 2;
    else if (!/^[\p{M}\p{Cf}]+$/u.test(segment)) width += eastAsianWidth(segment.codePointAt(0) ?? 0);
  }
  return width;
}

export function printJson(document: object): void {
  printHarmlessJson(JSON.stringify(document, null, 2));
}

/** For a command that goes on, and prints one document after another. */
export function printJsonLine(document: object): void {
  printHarmlessJson(JSON.stringify(document));
}

function printHarmlessJson(json: string): void {
  // JSON.stringify escapes only the first 32 controls.
  const text = json.replace(UNSAFE, (character) =>
    character === "\n" ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  process.stdout.write(`${text}\n`);
}

/** Byte for byte into a pipe or file, and harmless on a terminal. */
export function printCorpusText(text: string): void {
  process.stdout.write(process.stdout.isTTY ? harmlessLines(text) : text);
}
