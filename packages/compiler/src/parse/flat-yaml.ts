import type { Position } from "@skillpress/model/diagnostic";
import type { KeyPath, YamlMapping } from "./yaml-mapping.ts";

const ENTRY = /^([a-z][\w-]{0,63}): (?:"([^"\\]*)"|'([^']*)'|([A-Za-z\d].*))$/;
/** What gives unquoted text another meaning, or ends it early. */
const MORE_THAN_TEXT = /: | #|[: ]$|^(?:true|false|null)$/i;
const UNUSUAL_CHARACTER = /[^ -~\n\u00a1-\u2027\u202a-\ufefe\uff00-\ufffd]/;

/**
 * Reads YAML in which every line is `key: text`, as most frontmatter is, in a small part of the parser's time.
 * Anything else, and anything doubtful, is left to the parser.
 */
export function readFlatYaml(
  yaml: string,
  firstLine: number,
): Pick<YamlMapping, "data" | "locate" | "locateKey"> | undefined {
  if (!yaml.endsWith("\n") || UNUSUAL_CHARACTER.test(yaml)) return undefined;
  const data: YamlMapping["data"] = {};
  const lines = new Map<unknown, number>();
  for (const line of yaml.slice(0, -1).split("\n")) {
    const [, key, doubleQuoted, singleQuoted, plain = ""] = ENTRY.exec(line) ?? [];
    if (key === undefined || lines.has(key) || MORE_THAN_TEXT.test(key) || MORE_THAN_TEXT.test(plain)) return undefined;
    data[key] = doubleQuoted ?? singleQuoted ?? plain;
    lines.set(key, firstLine + lines.size);
  }
  const at = (part: "key" | "value", [key]: KeyPath): Position => ({
    line: lines.get(key) ?? firstLine,
    column: part === "value" && lines.has(key) ? `${key}: `.length + 1 : 1,
  });
  return { data, locate: (...path) => at("value", path), locateKey: (...path) => at("key", path) };
}
