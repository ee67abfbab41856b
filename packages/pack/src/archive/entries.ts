import { compareText } from "@skillpress/model/text";

export interface Entry {
  content: Uint8Array;
  executable: boolean;
}

/** By path, with `/`. */
export type Entries = Map<string, Entry>;

export function inOrder(entries: Entries): [string, Entry][] {
  return [...entries].sort(([a], [b]) => compareText(a, b));
}

export function inFolder(folder: string, entries: Entries): Entries {
  return new Map([...entries].map(([path, entry]) => [`${folder}/${path}`, entry]));
}

/** One of two, so that no umask shows. */
export function modeOf({ executable }: Entry): number {
  return executable ? 0o755 : 0o644;
}
