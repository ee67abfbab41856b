import type { OutputUnit, Validator } from "@cfworker/json-schema";
import { nearest } from "@skillpress/model/suggest";
import { listWords, oneLine, truncate } from "@skillpress/model/text";

/** One way in which data does not fit a schema. */
export interface Mismatch {
  path: string[];
  /** The key at `path` is not allowed at all. */
  isUnknownKey?: true;
  /** A sentence without its full stop. */
  message: string;
  suggestion?: string;
}

/** These only say that something below them failed. */
const WRAPPERS =
  /^(?:\$ref|\$recursiveRef|allOf|if|dependentSchemas|(?:prefix|additional|unevaluated)?[iI]tems|(?:pattern|additional|unevaluated)?[pP]roperties)$/;
/** Of these, the errors below are those of choices, none of which had to hold. */
const CHOICES = /^(?:anyOf|oneOf|contains|propertyNames)$/;

/** `typed` is the same data with numbers as text, which they pass as wherever the schema wants that. */
export function findMismatches(validator: Validator, data: object, typed: object = data): Mismatch[] {
  const errorsAt = (location?: string): OutputUnit[] =>
    validator.validate(data).errors.filter((error) => location === undefined || error.instanceLocation === location);
  const wrongType = errorsAt().filter(({ keyword }) => /^(?:type|enum|const)$/.test(keyword));
  for (const location of new Set(wrongType.map((error) => error.instanceLocation))) {
    const path = pathOf(location);
    const number = valueAt(data, path);
    if (typeof number !== "number") continue;
    const set = (value: unknown): boolean =>
      Reflect.set(valueAt(data, path.slice(0, -1)) as object, path.at(-1) ?? "", value);
    set(valueAt(typed, path));
    if (errorsAt(location).some(({ keyword }) => keyword === "type")) set(number);
  }
  const errors = errorsAt();
  return errors.flatMap((error, index) => {
    const isChoice = errors.slice(0, index).some((outer) => CHOICES.test(outer.keyword) && isBelow(outer, error));
    // A value of the wrong type fails its enum too.
    const isRepeat =
      error.keyword === "enum" &&
      errors[index - 1]?.keyword === "type" &&
      errors[index - 1]?.instanceLocation === error.instanceLocation;
    return WRAPPERS.test(error.keyword) || isChoice || isRepeat ? [] : describe(error, data);
  });
}

function isBelow(outer: OutputUnit, inner: OutputUnit): boolean {
  // The validator gives no place in the schema for `false`.
  const inSchema = inner.keyword === "false" || inner.keywordLocation.startsWith(`${outer.keywordLocation}/`);
  return inSchema && `${inner.instanceLocation}/`.startsWith(`${outer.instanceLocation}/`);
}

function pathOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function valueAt(data: unknown, path: readonly string[]): unknown {
  return path.reduce((outer, step) => (outer as Record<string, unknown> | undefined)?.[step], data);
}

function describe({ keyword, instanceLocation, error }: OutputUnit, data: object): Mismatch {
  const path = pathOf(instanceLocation);
  const subject = path.length > 0 ? `"${oneLine(path.join("."))}"` : "The frontmatter";
  const value = valueAt(data, path);
  const is = `${subject} is ${value === null ? "empty" : truncate(JSON.stringify(value) ?? "", 60)}`;
  const sentence = error.replace(/\.$/, "");
  switch (keyword) {
    case "false":
      return { path, isUnknownKey: true, message: `${subject} is not allowed` };
    case "required": {
      const key = /"(.*)"/s.exec(sentence)?.[1] ?? "";
      const misspelt = nearest(key, Object.keys(value as object), key.length > 4 ? 2 : 1);
      return {
        path,
        message: `${subject} has no "${key}"`,
        suggestion: misspelt ? `Rename "${misspelt}" to "${key}".` : `Add "${key}".`,
      };
    }
    case "type":
      return {
        path,
        message: `${is}, but must be of type ${sentence.replace(/.*Expected /s, "").replaceAll('", "', '" or "')}`,
      };
    case "enum": {
      const allowed: unknown[] = JSON.parse(sentence.slice(sentence.indexOf("[")));
      const meant = nearest(String(value), allowed.map(String));
      const choices = listWords(
        allowed.map((item) => JSON.stringify(item)),
        "or",
      );
      return { path, message: `${is}, but must be ${choices}`, suggestion: meant && `Did you mean "${meant}"?` };
    }
    case "anyOf":
    case "oneOf":
      return {
        path,
        message: `${is}, but must fit ${keyword === "oneOf" ? "exactly " : ""}one of the forms under "${keyword}"`,
      };
    default:
      return {
        path,
        message: `${is}, which breaks "${keyword}": ${sentence.replace(/^Instance\b/, "it").replace(/^[A-Z]/, (first) => first.toLowerCase())}`,
      };
  }
}
