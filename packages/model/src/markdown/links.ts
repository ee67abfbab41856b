/** Where a link's destination is typed, without angle brackets or quotes. */
export interface Destination {
  syntax: "inline" | "definition" | "html";
  start: number;
  typed: string;
}

const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:|\/\/|www\.)/i;
/** A destination may be on the next line, and that line may be in a quote. */
const OPENING = /\]([(:])[ \t]*(?:\n[ \t>]*)?(<?)|=["'](?=([^"']*))/g;

export function isExternal(url: string): boolean {
  return EXTERNAL.test(url);
}

/** Parsers give no place for a destination, and a link's text may hold `](` too. So this gives each that could be one. */
export function* destinationsIn(source: string): Generator<Destination> {
  for (const { 0: opening, 1: mark, 2: bracket, 3: attribute, index } of source.matchAll(OPENING)) {
    const start = index + opening.length;
    if (attribute !== undefined) yield { syntax: "html", start, typed: attribute };
    else {
      const typed = source.slice(start, endOfDestination(source, start, bracket === "<"));
      yield { syntax: mark === "(" ? "inline" : "definition", start, typed };
    }
  }
}

/** Whether a parser reads this destination as `url`. Not if it is written with an entity, such as `&amp;`. */
export function readsAs({ syntax, typed }: Destination, url: string): boolean {
  return (syntax === "html" ? typed : typed.replace(/\\([!-/:-@[-`{-~])/g, "$1")) === url;
}

/** A path as it must be typed in a destination. */
export function asDestination(path: string): string {
  return path.replace(/[ "#%&'()<>?:]/g, (found) => `%${found.charCodeAt(0).toString(16).toUpperCase()}`);
}

function endOfDestination(source: string, start: number, isBracketed: boolean): number {
  let [end, depth] = [start, 0];
  for (; end < source.length; end++) {
    const character = source[end] as string;
    if (character === "\\") end++;
    else if (isBracketed ? character === ">" : character <= " " || (character === ")" && depth-- === 0)) break;
    else if (character === "(") depth++;
  }
  return end;
}
