import { itemsOf, partOf, textOf } from "@skillpress/compiler/markdown";
import type { Position } from "@skillpress/model/diagnostic";
import type { CheckedFile } from "../repo.ts";

/** The entries of `libraries` that are text. `name` is without extras and version pins. */
export function librariesOf(file: CheckedFile): { entry: string; name: string; at: Position }[] {
  return itemsOf(partOf(file.header, "libraries")).flatMap(({ value, at }) => {
    const entry = textOf(value);
    return entry ? { entry, name: entry.split(/[[<>=!~ ]|(?<=.)@/, 1)[0] || entry, at: at() } : [];
  });
}
