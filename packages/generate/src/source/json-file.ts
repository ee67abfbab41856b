import { readJsonFile, readYamlFile } from "@skillpress/compiler/config";
import type { KeyPath } from "@skillpress/compiler/markdown";
import type { Corpus } from "@skillpress/compiler/repo";
import { isRecord } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic, FILE_START, type Location, type Severity } from "@skillpress/model/diagnostic";

/** An object in a JSON file. */
export interface Json {
  data: Record<string, unknown>;
  /** Where a key is, or the nearest thing around it. */
  at(...path: KeyPath): Location;
}

/** Nothing if there is no such file, or it cannot be read, which is a finding of this severity. */
export function readJson(
  corpus: Corpus,
  file: string,
  severity: Severity,
  diagnostics: Diagnostic[],
): Json | undefined {
  const bytes = corpus.has(file) ? corpus.read(file) : undefined;
  if (!bytes) return undefined;
  const json = readJsonFile(bytes);
  if ("cause" in json) {
    const message = `${file} cannot be read: ${json.cause}. Packages take nothing from it.`;
    const hint = "Mend it, or name it under `exclude` in skillpress.yaml.";
    diagnostics.push(diagnostic(severity, { ...json, file }, { rule: "input/unreadable-manifest", message, hint }));
    return undefined;
  }
  // JSON is YAML, whose parser knows places. Few files need them.
  let located: ReturnType<typeof readYamlFile> | undefined;
  const at: Json["at"] = (...path) => {
    if (path.length === 0) return { ...FILE_START, file };
    located ??= readYamlFile(bytes);
    return { ...("cause" in located ? FILE_START : located.locateKey(...path)), file };
  };
  return { data: json.data, at };
}

export function objectIn({ data, at }: Json, key: string): Json | undefined {
  const value = data[key];
  return isRecord(value) ? { data: value, at: (...path) => at(key, ...path) } : undefined;
}

/** The objects in a list, or a lone one. */
export function objectsIn(json: Json, key: string): Json[] {
  const value = json.data[key];
  if (!Array.isArray(value)) return [objectIn(json, key) ?? []].flat();
  return value.flatMap((data, index) =>
    isRecord(data) ? { data, at: (...path: KeyPath) => json.at(key, index, ...path) } : [],
  );
}

/** The strings in a list, or a lone one. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === "string" && item.trim() !== "");
}
