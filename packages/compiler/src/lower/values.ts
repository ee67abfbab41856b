import { isRecord } from "@skillpress/model/collections";
import type { Position } from "@skillpress/model/diagnostic";
import { oneLine } from "@skillpress/model/text";
import type { KeyPath, YamlValue } from "../parse/yaml-mapping.ts";
import type { FieldValue } from "../projections/projectable.ts";
import type { Reference } from "./unit.ts";

/** A value in frontmatter or a comment, which knows where its parts were written. */
export interface Located {
  value: YamlValue | undefined;
  at(...path: KeyPath): Position;
}

export function partOf({ value, at }: Located, key: string | number): Located {
  const holdsKey = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return {
    value: holdsKey ? (value as Record<string | number, YamlValue>)[key] : undefined,
    at: (...path) => at(key, ...path),
  };
}

/** A list's items, or a lone value as a list of one. */
export function itemsOf(located: Located): Located[] {
  if (Array.isArray(located.value)) return located.value.map((_, index) => partOf(located, index));
  return located.value === undefined || located.value === null ? [] : [located];
}

/** On one line, or nothing if the value is empty or a mapping. */
export function textOf(value: YamlValue | undefined): string | undefined {
  if (value === undefined || value === null || isRecord(value)) return undefined;
  return oneLine(Array.isArray(value) ? value.map((item) => textOf(item) ?? "").join(" ") : String(value)) || undefined;
}

/** From a list, or from text with commas. */
export function wordsOf(value: YamlValue | undefined): string[] {
  if (value === undefined) return [];
  const items = Array.isArray(value)
    ? value.map(textOf)
    : (textOf(value) ?? "").replace(/^\[(.*)\]$/, "$1").split(/[,，]/);
  return items.flatMap((item) => item?.trim().replace(/^(["'])(.*)\1$/, "$2") || []);
}

/** Hosts accept these spellings of a boolean. */
export function isTrue(value: YamlValue | undefined): boolean {
  return /^(?:true|yes|on|1)$/i.test(String(value));
}

/** The targets in a list or a string. Mappings are passed over: ClawHub's `requires` names binaries, not atoms. */
export function referencesOf(located: Located): Reference[] {
  return itemsOf(located).flatMap(({ value, at }) => {
    if (typeof value !== "string") return [];
    const isOneString = !Array.isArray(located.value);
    // Strings under `metadata` may part their names with spaces, as `allowed-tools` does.
    const targets = wordsOf(isOneString ? value : [value]).flatMap((word) =>
      isOneString && /^[@a-z\d][@a-z\d/:_ -]*$/.test(word) ? word.split(" ") : word,
    );
    return targets.map((text) => ({ ...at(), text }));
  });
}

export function toFieldValue(value: YamlValue): FieldValue {
  if (Array.isArray(value)) return value.map(toFieldValue);
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toFieldValue(item)]));
  return String(value ?? "");
}

/** Whether a skill's frontmatter keeps it from being published, as the `skills` installer reads it. */
export function isInternal({ metadata }: Record<string, unknown> = {}): boolean {
  return isRecord(metadata) && isTrue(metadata.internal as string);
}
