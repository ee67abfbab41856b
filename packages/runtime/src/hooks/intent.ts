import { isRecord, uniqueBy } from "@skillpress/model/collections";
import { foldCase } from "@skillpress/model/ids";
import { callHook, type DomainHooks } from "./hooks.ts";

/** The caller's facts, and those that plugins read from the brief. Of two values for a key, the earlier wins. */
export function intentOf(
  plugins: readonly DomainHooks[],
  brief: string | undefined,
  given: Record<string, string> = {},
): Record<string, string> {
  if (!brief) return given;
  const keyOf = ([key]: [string, string]): string => foldCase(key.trim());
  const own = Object.entries(given);
  const taken = new Set(own.map(keyOf));
  const read = plugins.flatMap((plugin) => callHook(plugin, "intent", () => plugin.intent?.(brief), readFacts));
  return Object.fromEntries([...own, ...uniqueBy(read, keyOf).filter((fact) => !taken.has(keyOf(fact)))]);
}

function readFacts(facts: unknown = {}): [string, string][] {
  if (facts !== null && !isRecord(facts)) throw new Error('it must return an object, such as { diet: "vegan" }');
  return Object.entries(facts ?? {}).flatMap(([key, value]): [string, string][] => {
    if (value === undefined) return [];
    if (typeof value !== "string") throw new Error(`the value of "${key}" must be a string`);
    return [[key, value]];
  });
}
