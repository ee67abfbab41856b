// The package's main file is UMD, which cannot be bundled.
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser/lib/esm/main.js";

/** Adds a last property to the object at `path`, laid out like its neighbours. No other text is reformatted. */
export function addJsonProperty(text: string, path: string[], key: string, value: unknown): string {
  const top = parseTree(text) as Node;
  // Of two properties with one name, JSON.parse reads the last.
  top.children?.reverse();
  const object = findNodeAtLocation(top, path) as Node;
  top.children?.reverse();

  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  const first = top.children?.[0];
  const unit = first ? indentBefore(text, first) : "  ";
  const last = object.children?.at(-1);
  const indent = last ? indentBefore(text, last) : unit?.repeat(path.length + 1);
  const space = !first || /\s/.test(text.charAt((first.colonOffset ?? 0) + 1)) ? " " : "";
  const lead = indent === undefined ? (last ? space : "") : lineEnd + indent;
  const property = `${lead}${JSON.stringify(key)}:${space}${JSON.stringify(value)}`;

  if (last) {
    const end = last.offset + last.length;
    return `${text.slice(0, end)},${property}${text.slice(end)}`;
  }
  const close = unit === undefined ? "" : lineEnd + unit.repeat(path.length);
  return text.slice(0, object.offset + 1) + property + close + text.slice(object.offset + object.length - 1);
}

/** Undefined unless the node is the first thing on its line. */
function indentBefore(text: string, { offset }: Node): string | undefined {
  const before = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return /^[ \t]*$/.test(before) ? before : undefined;
}
