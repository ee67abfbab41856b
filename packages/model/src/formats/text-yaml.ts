import { isMap, isScalar, parseDocument } from "yaml";
import { decodeText, positionAt } from "../decode.ts";
import { errorMessage } from "../error.ts";
import { oneLine } from "../text.ts";

interface TextYaml {
  data?: unknown;
  fault?: { line: number; cause: string };
  /** The line of a top-level key. */
  lineOf(key: string): number | undefined;
}

/** Parses YAML whose scalars are all text or null, so that the version `1.10` does not become the number 1.1. */
export function parseTextYaml(source: string | Uint8Array): TextYaml {
  const { text, fault } = decodeText(typeof source === "string" ? Buffer.from(source) : source);
  // The library's own check for repeated keys takes quadratic time.
  const document = parseDocument(text, {
    schema: "failsafe",
    customTags: ["null"],
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  const lineAt = (offset = 0): number => positionAt(text, offset).line;
  const keys = isMap(document.contents) ? document.contents.items.map(({ key }) => key).filter(isScalar) : [];
  const offsets = new Map(keys.map((key) => [String(key), key.range?.[0]]));
  const lineOf = (key: string): number | undefined => (offsets.has(key) ? lineAt(offsets.get(key)) : undefined);
  const faulty = (line: number, cause: string): TextYaml => ({ fault: { line, cause: oneLine(cause) }, lineOf });

  if (fault) return faulty(fault.line, fault.cause);
  const [error] = document.errors;
  if (error) return faulty(lineAt(error.pos[0]), error.message);
  const repeated = keys.find((key) => offsets.get(String(key)) !== key.range?.[0]);
  if (repeated) return faulty(lineAt(offsets.get(String(repeated))), `${repeated} is given twice`);
  try {
    return { data: document.toJS(), lineOf };
  } catch (cause) {
    return faulty(1, errorMessage(cause));
  }
}
