import type { Block } from "@skillpress/compiler/markdown";

export type Language = "en" | "zh";

/** One message, in each language that the audit speaks. */
export type Text = Record<Language, string>;

/** Chinese where its characters outnumber the words in other scripts. Code is left out, and kana mean Japanese. */
export function languageOf(description: string, blocks: readonly Block[]): Language {
  const prose = [description, ...blocks.map((block) => (block.type === "code" ? "" : block.source))].join("\n");
  const count = (pattern: RegExp): number => prose.match(pattern)?.length ?? 0;
  const han = count(/[\u3400-\u9fff]/g);
  return han > 0 && han > count(/[A-Za-z\u0400-\u04ff]+/g) && han > 5 * count(/[\u3041-\u30fa]/g) ? "zh" : "en";
}

const QUOTED_CHARACTERS = 60;

/** An author's words, short enough to stand in a message. */
export function excerpt(text: string): string {
  const characters = [
    ...text
      .slice(0, 4 * QUOTED_CHARACTERS)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return characters.length > QUOTED_CHARACTERS
    ? `${characters.slice(0, QUOTED_CHARACTERS - 1).join("")}…`
    : characters.join("");
}
