import { oneLine } from "@skillpress/model/text";
import { type Document, isCollection, isMap, isScalar, type Pair, Scalar, visit } from "yaml";
import { TEXT_KEYS } from "./repair-yaml.ts";

interface Cut {
  offset: number;
  key: string;
  kept: string;
  dropped: string;
}

export function keyOf({ key }: Pair): string {
  return isScalar(key) ? (key.source ?? String(key.value)) : String(key);
}

/** Puts back the text that was typed wherever valid YAML reads it as something else. Returns the cuts at a `#`. */
export function keepTypedText(document: Document.Parsed, source: string): Cut[] {
  const cuts: Cut[] = [];
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === "number") scalar.value = scalar.source;
    },
    Pair(_, pair, path) {
      const key = keyOf(pair);
      const isText = TEXT_KEYS.has(key) && path.at(-1) === document.contents;
      if (isText) pair.value = asTyped(pair.value, source);
      const cut = key === "version" ? undefined : mendCut(pair.value, source, key, isText);
      if (cut) cuts.push(cut);
    },
  });
  return cuts;
}

function asTyped(value: unknown, source: string): unknown {
  if (isScalar(value) && typeof value.value === "boolean") value.value = value.source;
  if (!isCollection(value) || !value.range || value.anchor) return value;
  // A sentence on the line below its key is a mapping if it holds a colon. Real keys have no spaces.
  const isSentence = isMap(value) && value.items.some((pair) => keyOf(pair).includes(" "));
  if (!value.flow && !isSentence) return value;
  return Object.assign(new Scalar(oneLine(source.slice(value.range[0], value.range[1]))), { range: value.range });
}

function mendCut(value: unknown, source: string, key: string, isText: boolean): Cut | undefined {
  if (!isScalar(value) || value.type !== "PLAIN" || !value.range) return undefined;
  const end = value.range[1];
  const [, gap = "", dropped] = /^([ \t]*)(#.*\S)/.exec(source.slice(end)) ?? [];
  if (dropped === undefined) return undefined;
  const kept = value.source ?? "";
  const cut = { offset: end + gap.length, key, kept, dropped };
  // Outside text keys only an issue number in a sentence is sure: `tools: Read, Grep #Edit` has a true comment.
  if (isText ? /^#\S/.test(dropped) : /^#\d/.test(dropped) && kept.includes(" ")) {
    value.value = `${kept} ${dropped}`.trimStart();
    return cut;
  }
  // `Counts the # of rows` may be either, so it is reported and left as hosts read it.
  return isText && key === "description" && gap === " " && /[\p{L}\p{N},]$/u.test(kept) ? cut : undefined;
}
