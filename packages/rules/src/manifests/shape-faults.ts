import { HOSTS } from "@skillpress/model/hosts/table";
import { didYouMean, nearest } from "@skillpress/model/suggest";
import { listWords } from "@skillpress/model/text";
import type { Edit, Report } from "../rule.ts";
import { member, pairsOf, placeOf, quoted, rewrite, sourceOf, textAt } from "./json-file.ts";
import type { Shape } from "./shape.ts";
import type { Value } from "./values.ts";

const TYPES = { string: "text", number: "a number", boolean: "true or false", array: "a list", object: "an object" };
type JsonType = keyof typeof TYPES;

function typesOf(shape: Shape): JsonType[] {
  return (Object.keys(TYPES) as JsonType[]).filter((type) => shape[type]);
}

/** Only Claude Code is known to refuse what other hosts pass over, such as one bad path or hook. */
export function lighterElsewhere({ host }: Value): Pick<Report, "severity"> {
  return host === "claude-code" ? {} : { severity: "warning" };
}

/** A value of the wrong type, a word that is not allowed, or a URL that is none. */
export function* wrongValue(value: Value): Iterable<Report> {
  const { file, node, shape, label, host } = value;
  const types = typesOf(shape);
  const report = (is: string, expected: string, hint: string, fix?: Edit[]): Report => ({
    ...placeOf(file, node),
    message: `${quoted(label)} is ${is}, but ${HOSTS[host].name} expects ${expected}.`,
    hint,
    fix,
  });
  // Codex reads null as a value that is left out.
  if (types.length === 0 || (node.type === "null" && host === "codex")) return;
  if (!types.includes(node.type as JsonType)) {
    const json = converted(value);
    const expected = listWords(
      types.map((type) => (type === "string" && shape.string?.path ? "a path" : TYPES[type])),
      "or",
    );
    const is = node.type === "boolean" || node.type === "null" ? String(node.value) : TYPES[node.type as JsonType];
    const hint = json && json.length < 100 ? `Write ${json}.` : `Make it ${expected}, or remove it.`;
    yield report(is, expected, hint, json === undefined ? undefined : rewrite(node, json));
    return;
  }
  const { words, isUrl } = (node.type === "string" && shape.string) || {};
  if (words && !words.includes(node.value)) {
    const meant = nearest(node.value, words, 0);
    const hint = didYouMean(node.value, words) ?? "Use one of those.";
    yield report(
      quoted(node.value),
      listWords(words.map(quoted), "or"),
      hint,
      meant ? rewrite(node, `"${meant}"`) : undefined,
    );
  }
  if (isUrl && !node.value.includes("$") && !URL.canParse(node.value))
    yield report(quoted(node.value), "a URL", 'Write the whole address, starting with "https://", or remove it.');
}

/** The same value in the type that is expected, where there is just one way to write it. */
function converted({ file, node, shape }: Value): string | undefined {
  const source = sourceOf(file, node);
  const isPlainText = shape.string && !shape.string.path && !shape.string.words;
  if (isPlainText && (node.type === "number" || node.type === "boolean")) return `"${source}"`;
  // As package.json writes a repository.
  const url = textAt(node, "url");
  if (isPlainText && url && pairsOf(node).every(({ name }) => name === "url" || name === "type"))
    return JSON.stringify(url);
  if (node.type !== "string") return undefined;
  if (shape.number && /^(?:0|[1-9]\d*)$/.test(node.value)) return node.value;
  if (shape.boolean && /^(?:true|false)$/.test(node.value)) return node.value;
  if (shape.array?.string && /^[^\s,]+$/.test(node.value)) return `[${source}]`;
  const person =
    typeof shape.object === "object" && shape.object.keys?.email && /^([^<>()]+?)(?: <([^<>]+)>)?$/.exec(node.value);
  if (!person) return undefined;
  return `{ "name": ${JSON.stringify(person[1])}${person[2] ? `, "email": ${JSON.stringify(person[2])}` : ""} }`;
}

export function* missingKeys({ file, node, object, label, host }: Value): Iterable<Report> {
  for (const key of object?.required ?? []) {
    if (member(node, key)) continue;
    const unknown = pairsOf(node).flatMap(({ name }) => (Object.hasOwn(object?.keys ?? {}, name) ? [] : name));
    const misspelt = nearest(key, unknown, 1);
    yield {
      ...placeOf(file, node),
      message: `${label ? quoted(label) : "The file"} has no "${key}", which ${HOSTS[host].name} needs.`,
      hint: misspelt ? `Rename ${quoted(misspelt)} to "${key}".` : (object?.hint ?? `Add "${key}".`),
    };
  }
}

/** Both kinds of fault, in the hooks or the MCP servers among some values. */
export function* faultsOfTopic(values: Value[], topic: Shape["topic"]): Iterable<Report> {
  for (const value of values.filter((one) => one.topic === topic))
    for (const report of [...wrongValue(value), ...missingKeys(value)]) yield { ...report, ...lighterElsewhere(value) };
}
