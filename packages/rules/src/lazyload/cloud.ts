import type { Position } from "@skillpress/model/diagnostic";
import type { CardFields } from "./card-file.ts";

/** The keywords that end a card's `problem`. */
interface Cloud {
  /** The text before it. */
  situation: string;
  /** As written. The last keeps the sentence's full stop, as it does for the protocol's validator. */
  phrases: string[];
  at: Position;
}

export function cloudOf({ problem }: CardFields): Cloud | undefined {
  if (!problem?.text.includes(";")) return undefined;
  const start = problem.text.lastIndexOf(";");
  const phrases = problem.text
    .slice(start + 1)
    .split(",")
    .flatMap((phrase) => phrase.trim() || []);
  return { situation: problem.text.slice(0, start), phrases, at: problem.at };
}

export function quotePhrase(phrase: string): string {
  return `"${phrase.replace(/\.$/, "")}"`;
}
