import { positionAt } from "@skillpress/model/decode";
import type { Position } from "@skillpress/model/diagnostic";
import { errorMessage } from "@skillpress/model/error";
import { type Lookalike, mendLookalikes } from "@skillpress/model/yaml-lookalikes";
import { type Document, isMap, isNode, isSeq, LineCounter, type Pair, parseDocument, visit } from "yaml";
import { LIMITS } from "../limits.ts";
import { type Repair, repairYaml } from "./repair-yaml.ts";
import { keepTypedText, keyOf } from "./typed-text.ts";
import { findExcess } from "./yaml-excess.ts";

/** Numbers stay the text that was typed, so that `1.10` and `12e4567` survive. */
export type YamlValue = string | boolean | null | YamlValue[] | { [key: string]: YamlValue };
export type KeyPath = readonly (string | number)[];

export interface YamlMapping {
  data: Record<string, YamlValue>;
  /** The parsed form, after any repair. Its offsets refer to the repaired text. */
  document: Document.Parsed;
  /** Where a value is, or the nearest thing around it. */
  locate(...path: KeyPath): Position;
  locateKey(...path: KeyPath): Position;
  repairs: Repair[];
  lookalikes: Lookalike[];
  /** Values that YAML ends early at a `#`. `data` has them whole, unless the rest may be a true comment. */
  cutByComment: (Position & { key: string; kept: string; dropped: string })[];
  /** Keys written twice with the same value. */
  repeatedKeys: (Position & { key: string })[];
}

export interface YamlFault extends Position {
  cause: string;
}

/** YAML would take these into a key, and the real key would go missing. */
const STRAY_TEXT: [RegExp, string][] = [
  [/^(?:<{7}|>{7}) /m, "it holds a merge conflict"],
  [/^(?![\t\n])\p{Cc}/mu, "a line starts with a control character, such as a terminal colour code"],
];
const PARSE_OPTIONS = { prettyErrors: false, uniqueKeys: false, merge: true, logLevel: "error" } as const;

/** Reads YAML that starts on `firstLine` of a file, as its author meant it. */
export function readYamlMapping(saved: string, firstLine: number): YamlMapping | YamlFault {
  const { yaml: typed, lookalikes: mended } = mendLookalikes(saved);
  const lookalikes = mended.map((found) => ({ ...found, line: found.line + firstLine - 1 }));
  const start = { line: firstLine, column: 1 };
  if (typed.length > LIMITS.frontmatterBytes) return { ...start, cause: "it is over 1 MB" };
  const excess = findExcess(typed);
  if (excess) {
    const { line, column } = positionAt(typed, excess.offset);
    return { line: line + firstLine - 1, column, cause: excess.cause };
  }
  return readWithParser(typed, saved, firstLine, lookalikes);
}

function readWithParser(
  typed: string,
  saved: string,
  firstLine: number,
  lookalikes: Lookalike[],
): YamlMapping | YamlFault {
  const start = { line: firstLine, column: 1 };
  let { source, document, position } = parse(typed, firstLine, saved);
  for (const [pattern, cause] of STRAY_TEXT) {
    const offset = typed.search(pattern);
    if (offset >= 0) return { ...position(offset), cause };
  }
  let repairs: Repair[] = [];
  if (faultOf(document)) {
    const repaired = repairYaml(typed, (entry) => !faultOf(parseDocument(entry, PARSE_OPTIONS), document));
    repairs = repaired.repairs.map((found) => ({
      ...found,
      line: found.line + firstLine - 1,
      lastLine: found.lastLine + firstLine - 1,
    }));
    ({ source, document, position } = parse(repaired.yaml, firstLine, saved));
  }
  const fault = faultOf(document);
  if (fault) return { ...position(fault.offset), cause: fault.cause };
  if (document.contents !== null && !isMap(document.contents))
    return { ...start, cause: "it is not a set of `key: value` lines" };

  const repeatedKeys: YamlMapping["repeatedKeys"] = [];
  for (const { key, offset, differs } of findRepeatedKeys(document)) {
    if (differs) return { ...position(offset), cause: `the key "${key}" is given twice, with different values` };
    repeatedKeys.push({ ...position(offset), key });
  }
  const cutByComment = keepTypedText(document, source).map(({ offset, ...cut }) => ({ ...position(offset), ...cut }));
  let data: YamlMapping["data"];
  try {
    data = document.toJS({ maxAliasCount: LIMITS.yamlAliases + 1 }) ?? {};
    // An alias inside its own anchor makes a cycle, which nothing downstream could walk.
    if (source.includes("&")) data = JSON.parse(JSON.stringify(data));
  } catch (error) {
    const isCycle = errorMessage(error).includes("circular");
    return {
      ...start,
      cause: isCycle ? "an alias refers to itself" : `it expands more than ${LIMITS.yamlAliases} aliases`,
    };
  }

  const at = (part: "key" | "value", path: KeyPath): Position => position(offsetOf(document, path, part));
  return {
    data,
    document,
    locate: (...path) => at("value", path),
    locateKey: (...path) => at("key", path),
    repairs,
    lookalikes,
    cutByComment,
    repeatedKeys,
  };
}

function parse(
  source: string,
  firstLine: number,
  saved = source,
): { source: string; document: Document.Parsed; position: (offset: number) => Position } {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { ...PARSE_OPTIONS, lineCounter });
  // Mending may have made a line longer than it is in the file.
  const savedLines = source === saved ? undefined : saved.split("\n");
  const position = (offset: number): Position => {
    const { line, col } = lineCounter.linePos(offset);
    return {
      line: Math.max(line, 1) + firstLine - 1,
      column: Math.max(Math.min(col, (savedLines?.[line - 1]?.length ?? col) + 1), 1),
    };
  };
  return { source, document, position };
}

/** `*Bold* text` is an alias with no anchor, and `!important` an unknown tag; the parser lets both pass. */
function faultOf(document: Document.Parsed, whole = document): { offset: number; cause: string } | undefined {
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (error?.code === "MULTILINE_IMPLICIT_KEY" || error?.message.startsWith("Implicit map keys need")) {
    return { offset: error.pos[0], cause: "a line is neither `key: value` nor the indented rest of one" };
  }
  if (error)
    return { offset: error.pos[0], cause: error.message.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()) };
  const aliases: { name: string; offset: number }[] = [];
  visit(document, { Alias: (_, alias) => void aliases.push({ name: alias.source, offset: alias.range?.[0] ?? 0 }) });
  if (aliases.length === 0) return undefined;
  const anchors = new Set<string | undefined>();
  visit(whole, { Value: (_, node) => void anchors.add(node.anchor) });
  const loose = aliases.find(({ name }) => !anchors.has(name));
  return loose && { offset: loose.offset, cause: `"*${loose.name}" is read as an alias, and no anchor has that name` };
}

function findRepeatedKeys(document: Document.Parsed): { key: string; offset: number; differs: boolean }[] {
  const found: ReturnType<typeof findRepeatedKeys> = [];
  visit(document, {
    Map(_, map) {
      const seen = new Map<string, unknown>();
      for (const pair of map.items) {
        const key = keyOf(pair);
        const offset = isNode(pair.key) ? (pair.key.range?.[0] ?? 0) : 0;
        if (seen.has(key)) found.push({ key, offset, differs: String(seen.get(key)) !== String(pair.value) });
        seen.set(key, pair.value);
      }
    },
  });
  return found;
}

function offsetOf(document: Document.Parsed, path: KeyPath, part: "key" | "value"): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair: Pair | undefined = isMap(node) ? node.items.find((item) => keyOf(item) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const shown = pair && (part === "key" || !isNode(node)) ? pair.key : node;
    if (!isNode(shown)) break;
    offset = shown.range?.[0] ?? offset;
  }
  return offset;
}
