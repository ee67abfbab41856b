import { harmlessJson, STEERS_TERMINAL } from "@skillpress/model/text";
import { eastAsianWidth } from "get-east-asian-width";
import picocolors from "picocolors";

export type Style = ReturnType<typeof picocolors.createColors>;

const CONTROL_PICTURES = 0x2400;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function styleFor(stream: NodeJS.WriteStream): Style {
  return picocolors.createColors(isTerminal(stream) && !process.env.NO_COLOR);
}

/** One line that cannot steer a terminal. Each unsafe character becomes one visible one, so offsets still hold. */
export function harmless(text: string): string {
  return text.replace(STEERS_TERMINAL, (character) =>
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
  process.stdout.write(`${harmlessJson(document, 2)}\n`);
}

/** For a command that goes on, and prints one document after another. */
export function printJsonLine(document: object): void {
  process.stdout.write(`${harmlessJson(document)}\n`);
}

/** Byte for byte into a pipe or file, and harmless on a terminal. */
export function printCorpusText(text: string): void {
  process.stdout.write(process.stdout.isTTY ? harmlessLines(text) : text);
}
