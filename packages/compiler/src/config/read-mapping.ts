import { isRecord } from "@skillpress/model/collections";
import { decodeText, positionAt } from "@skillpress/model/decode";
import { FILE_START } from "@skillpress/model/diagnostic";
import { unfence } from "@skillpress/model/markdown/fences";
import { oneLine } from "@skillpress/model/text";
import { expandTabs } from "@skillpress/model/yaml-lookalikes";
import { LIMITS } from "../limits.ts";
import { jsonFaultOffset } from "../parse/json-fault.ts";
import { readYamlMapping, type YamlFault, type YamlMapping } from "../parse/yaml-mapping.ts";

export function readYamlFile(bytes: Uint8Array): YamlMapping | YamlFault {
  // Before decoding, which takes memory. UTF-16 has two bytes to a character.
  if (bytes.length > 2 * LIMITS.frontmatterBytes) return { ...FILE_START, cause: "it is over 1 MB" };
  const { text, fault } = decodeText(bytes);
  if (fault) return fault;
  const mapping = readYamlMapping(expandTabs(/^\s*```/.test(text) ? unfence(text) : text), 1);
  if ("cause" in mapping) return mapping;
  // Unlike a sentence, a pack's name cannot run on past a `#`.
  const cutName = mapping.cutByComment.find(({ key }) => key === "name");
  if (cutName) mapping.data.name = cutName.kept;
  return mapping;
}

export function readJsonFile(bytes: Uint8Array): { data: Record<string, unknown> } | YamlFault {
  const { text, fault } = decodeText(bytes);
  if (fault) return fault;
  try {
    const data: unknown = JSON.parse(text);
    return isRecord(data) ? { data } : { ...FILE_START, cause: "it is not a JSON object" };
  } catch {
    return { ...positionAt(text, jsonFaultOffset(text)), cause: "it is not valid JSON" };
  }
}

/** A value as one line of text. Undefined if it is blank or not text. */
export function textOf(value: unknown): string | undefined {
  return ((typeof value === "string" || typeof value === "number") && oneLine(String(value))) || undefined;
}
