import { parse as parseToml } from "smol-toml";
import { parse } from "yaml";
import { isRecord } from "../collections.ts";

export function parseTomlTable(text: string): Record<string, unknown> {
  return parseToml(text, { integersAsBigInt: "asNeeded" });
}

/** The mapping that these keys lead to in parsed data. Empty if there is anything else. */
export function tableAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const inner = keys.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), value);
  return isRecord(inner) ? inner : {};
}

/** The strings of a value that should be a string or a list of them. */
export function texts(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

export function parseYaml(text: string): unknown {
  return parse(text, { logLevel: "error", merge: true, uniqueKeys: false, maxAliasCount: 10_000 });
}

export function parseJsonObject(text: string): Record<string, unknown> {
  const json: unknown = JSON.parse(text);
  if (!isRecord(json)) throw new Error("it is not a JSON object");
  return json;
}
