import type { Routing } from "@skillpress/model/atom";
import { isRecord } from "@skillpress/model/collections";
import type { OnDemandEntry, WrittenTriggers } from "@skillpress/model/triggers";
import type { YamlValue } from "../parse/yaml-mapping.ts";
import { isTrue, itemsOf, type Located, partOf, referencesOf, textOf, wordsOf } from "./values.ts";

/** The keys that say when an atom applies. */
export function readRouting(lookUp: (key: string) => Located): Routing {
  const triggers = triggersOf(lookUp("triggers").value);
  const ondemand = itemsOf(lookUp("ondemand")).flatMap((entry) => readEntry(entry) ?? []);
  const libraries = wordsOf(lookUp("libraries").value);
  return {
    ...(triggers && { triggers }),
    ...(isTrue(lookUp("runtime").value) && { runtime: true }),
    ...(ondemand.length > 0 && { ondemand }),
    ...(libraries.length > 0 && { libraries }),
  };
}

function triggersOf(value: YamlValue | undefined): WrittenTriggers | undefined {
  if (isRecord(value)) return value;
  const phrases = typeof value === "boolean" ? [] : wordsOf(value);
  return phrases.length > 0 ? phrases : undefined;
}

function readEntry(entry: Located): OnDemandEntry | undefined {
  const name = textOf(partOf(entry, "name").value);
  if (!name || isTrue(partOf(entry, "draft").value)) return undefined;
  const triggers = triggersOf(partOf(entry, "triggers").value);
  const requires = referencesOf(partOf(entry, "requires")).map(({ text }) => text);
  return {
    name,
    ...(triggers && { triggers }),
    ...(isTrue(partOf(entry, "runtime").value) && { runtime: true }),
    ...(requires.length > 0 && { requires }),
  };
}
