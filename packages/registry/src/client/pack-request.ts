import { wrongUsage } from "@skillpress/model/error";
import { isPackName, isVersionRange } from "@skillpress/model/formats/pack-yaml";
import { oneLine } from "@skillpress/model/text";
import { LATEST } from "./solve.ts";

export interface PackRequest {
  name: string;
  range?: string;
}

/** As in `skillpress.yaml`, the `@` may be left off. */
export function toPackName(given: string): string {
  return (given.startsWith("@") ? given : `@${given}`).normalize("NFC");
}

/** Reads `@scope` or `@scope@range`. */
export function parsePackRequest(text: string): PackRequest {
  const at = text.indexOf("@", 1);
  const name = toPackName(at < 0 ? text : text.slice(0, at));
  const range = at < 0 ? "" : oneLine(text.slice(at + 1));
  const isRangeValid = range === LATEST || isVersionRange(range);
  if (isPackName(name) && isRangeValid) return { name, ...(range && { range }) };
  const fault = isRangeValid ? `"${oneLine(text)}" is not the name of a pack.` : `"${range}" is not a version range.`;
  throw wrongUsage(fault, 'Write it like @kitchen, @kitchen@1.2.0 or "@kitchen@^1.2".');
}
