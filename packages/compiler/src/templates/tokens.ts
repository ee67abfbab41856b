import { type Liquid, type Token, Tokenizer, type TopLevelToken, TypeGuards } from "liquidjs";

const { isHTMLToken: isText, isTagToken: isTag } = TypeGuards;

/** Splits a template. A tag that is alone on its line takes the line with it, as it would in Mustache. */
export function readTokens(text: string, file: string, { options }: Liquid): TopLevelToken[] {
  const tokens = new Tokenizer(text, options.operators, file).readTopLevelTokens(options);
  tokens.forEach((token, index) => {
    const margins = isTag(token) && !/^(?:echo|cycle|(?:in|de)crement)$/.test(token.name) && marginsOf(token);
    if (!margins) return;
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (isText(before)) before.trimRight = Math.max(before.trimRight, margins.before.length);
    if (isText(after)) after.trimLeft = Math.max(after.trimLeft, margins.after.length);
  });
  // What lies between them is one text already, and without them it keeps its place in the file.
  return tokens.filter((token) => !(isTag(token) && /^(?:end)?raw$/.test(token.name)));
}

/** The rest of a token's line, if all of that is blank. */
export function marginsOf(token: Token): { before: string; after: string } | undefined {
  const { input, begin, end } = token;
  let [start, stop] = [begin, end];
  while (input[start - 1] === " " || input[start - 1] === "\t") start--;
  while (input[stop] === " " || input[stop] === "\t") stop++;
  if ((input[start - 1] ?? "\n") !== "\n" || (input[stop] ?? "\n") !== "\n") return undefined;
  return { before: input.slice(start, begin), after: input.slice(end, stop + 1) };
}

/** Whether a token stands in a table's row, between its outer bars. */
export function isInTableRow({ input, begin, end }: Token): boolean {
  const lineEnd = input.indexOf("\n", end);
  const before = input.slice(input.lastIndexOf("\n", begin) + 1, begin);
  const after = input.slice(end, lineEnd < 0 ? undefined : lineEnd);
  const withoutTags = (text: string): string => text.replace(/\{%.*?%\}/g, "").trim();
  return withoutTags(before).startsWith("|") && withoutTags(after).endsWith("|");
}
