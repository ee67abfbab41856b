import type { KeyPath, YamlValue } from "@skillpress/compiler/markdown";
import { isRecord } from "@skillpress/model/collections";
import type { KeyTypes, TypeName } from "@skillpress/model/hosts/host";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords, oneLine } from "@skillpress/model/text";
import type { CheckedFile } from "../repo.ts";
import type { Report } from "../rule.ts";
import { valuePosition } from "./skill-fields.ts";

const TYPES = {
  string: { name: "text", example: '"some text"', accepts: (value) => typeof value !== "object" },
  boolean: {
    name: "true or false",
    example: "true",
    accepts: (value) => typeof value !== "object" && /^(?:true|false|yes|no|on|off|1|0)$/i.test(String(value)),
  },
  integer: {
    name: "a whole number above 0",
    example: "10",
    accepts: (value) => typeof value === "string" && /^[1-9]\d*$/.test(value),
  },
  "string-list": { name: "a list of strings", example: "[one, two]", accepts: isStringList },
  "string-or-list": {
    name: "text or a list of strings",
    example: "[one, two]",
    accepts: (value) => typeof value === "string" || isStringList(value),
  },
  mapping: { name: "a mapping", example: "{key: value}", accepts: isRecord },
  any: { name: "anything", example: "", accepts: () => true },
} satisfies Record<TypeName, { name: string; example: string; accepts(value: YamlValue): boolean }>;

function isStringList(value: YamlValue): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

export function describeValue(value: YamlValue): string {
  if (value === null) return "empty";
  if (isRecord(value)) return "a mapping";
  if (Array.isArray(value)) {
    const odd = value.find((item) => typeof item !== "string");
    if (odd === undefined) return value.length === 0 ? "an empty list" : "a list";
    return `a list with an item that is ${Array.isArray(odd) ? "a list" : describeValue(odd)}`;
  }
  const characters = [...oneLine(String(value))];
  return `"${characters.slice(0, 60).join("")}${characters.length > 60 ? "…" : ""}"`;
}

export function valueAt(file: CheckedFile, path: KeyPath): YamlValue | undefined {
  let value: YamlValue | undefined = file.data;
  for (const key of path) value = isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

/** Reports each value that is not of its key's type, in the mapping at `under`. An empty value counts as absent. */
export function* checkValueTypes(
  file: CheckedFile,
  types: KeyTypes,
  host: string,
  under: KeyPath = [],
): Iterable<Report> {
  for (const [key, type] of Object.entries(types)) {
    const path = [...under, key];
    const value = valueAt(file, path);
    if (value === undefined || value === null) continue;
    const isNamed = typeof type === "string";
    if (isNamed ? TYPES[type].accepts(value) : type.some((word) => word === value)) continue;
    const expected = isNamed ? TYPES[type].name : listWords(type, "or");
    const suggestion = isNamed || typeof value !== "string" ? undefined : didYouMean(value, type);
    yield {
      at: valuePosition(file, ...path),
      message: `"${path.join(".")}" is ${describeValue(value)}, but ${host} expects ${expected}.`,
      hint: suggestion ?? `Write it like \`${key}: ${isNamed ? TYPES[type].example : type[0]}\`, or remove the key.`,
    };
  }
}
