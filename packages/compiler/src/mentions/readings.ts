import { matchesOf } from "@skillpress/model/text";
import { conditionOf, isOptional, quote, sentenceAt } from "./meaning.ts";
import { Places } from "./place.ts";
import { findSwitchedOff } from "./switched-off.ts";
import type { Statement } from "./to-edges.ts";

/** A place that names a Markdown file, and whether it is to be read first or only when needed. */
export interface Reading extends Statement {
  /** In lower case, without what leads up to the skill's folder. */
  path: string;
}

const MARKDOWN_FILE = /\.md\b(?<=([\p{L}\p{N}_./-]{1,200}\.md))(?![\w-]|\.\w)/giu;
const READS =
  /\b(?:read|load|follow|open|consult|review|study) [^;.,]{0,40}$|(?:阅读|读取|加载|查看|遵循)[^，。；]{0,12}$|(?:проч[ит]|загруз|откро|изуч|следу)[^;.]{0,40}$/iu;
/** "Python → read python.md", or a later "if". */
const CASE = /^([^;]{2,80}?) ?(?:→|->|=>) |\b(?:only when|if) ([^;.]{3,160})/;
const ONLY_IF_NEEDED =
  /\b(?:as|if|when|where) (?:needed|necessary|required|relevant)\b|\bon demand\b|按需|需要时|при необходимости/iu;
/** "forms.md - how to fill in a form", in a list or a table of references. */
const TOPIC = /^\S* ?(?:[-—–:|] ?)(?:(?:read|load|use) )?(?:when |if |for )?([^|]{3,160})/iu;

export function findReadings(text: string): Reading[] | undefined {
  const found = matchesOf(text, MARKDOWN_FILE).filter(([, path = ""]) => !/skill\.md$|\/\//i.test(path));
  if (found.length === 0) return undefined;
  const places = new Places(text);
  const isOff = findSwitchedOff(text);
  return found.flatMap(({ 1: word = "", index }): Reading[] => {
    // Chinese has no space before a file's name.
    const written = /[^ -~]/.test(word) ? word.replace(/^.*\p{sc=Han}(?=[a-z][\w./-]*$)/iu, "") : word;
    const place = places.at(index + 3 - written.length, index + 3);
    if (place.part === "code" || place.part === "setting" || isOff(place.line)) return [];
    const sentence = sentenceAt(place);
    const { before, after } = sentence;
    const topic = place.part === "row" ? before.split("|").find((cell) => /\p{L}/u.test(cell)) : undefined;
    const [, label, proviso] = CASE.exec(before + after) ?? [];
    const onlyIf = ONLY_IF_NEEDED.exec(before + after + (place.headings[0] ?? ""))?.[0];
    const when = conditionOf(sentence) ?? onlyIf ?? topic ?? label ?? proviso;
    const isFirst = when === undefined && READS.test(before) && !isOptional(before);
    const path = written.toLowerCase().replace(/^(?:\.{0,2}\/)+/, "");
    const condition = isFirst ? undefined : (when ?? TOPIC.exec(after)?.[1])?.trim();
    return [
      {
        path,
        type: isFirst ? "requires" : "related",
        when: condition,
        line: place.line,
        sentence: quote(sentence, written),
      },
    ];
  });
}
