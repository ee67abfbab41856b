import { visit } from "jsonc-parser/lib/esm/main.js";

/** Where a text stops being JSON. `JSON.parse` says so only for some faults, and only in some versions of Node. */
export function jsonFaultOffset(text: string): number {
  const offsets: number[] = [];
  try {
    visit(text, { onError: (_, offset) => void offsets.push(offset) }, { disallowComments: true });
  } catch {
    // Nested too deeply for the stack.
  }
  return offsets[0] ?? 0;
}
