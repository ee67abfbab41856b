import { readJsonFile } from "@skillpress/compiler/config";
import { type DecodedText, decodeText, positionAt } from "@skillpress/model/decode";
import { FILE_START, type Position } from "@skillpress/model/diagnostic";
import { oneLine, truncate } from "@skillpress/model/text";
import { type Node, parseTree } from "jsonc-parser/lib/esm/main.js";
import type { Edit, Report } from "../rule.ts";

export type { Node };

/** A JSON file, with the place of every value. It has either a `root` or a `fault`. */
export interface JsonFile extends Pick<DecodedText, "text" | "encoding"> {
  path: string;
  root?: Node;
  fault?: Position & { cause: string };
}

export function parseJsonFile(path: string, bytes: Uint8Array): JsonFile {
  const { text, encoding } = decodeText(bytes);
  const json = readJsonFile(bytes);
  if (text.trim() === "") return { path, text, encoding, fault: { ...FILE_START, cause: "it is empty" } };
  if ("cause" in json) return { path, text, encoding, fault: json };
  if (encoding.startsWith("utf-16"))
    return { path, text, encoding, fault: { ...FILE_START, cause: "it is in UTF-16" } };
  try {
    return { path, text, encoding, root: parseTree(text) };
  } catch {
    return { path, text, encoding, fault: { ...FILE_START, cause: "it is nested too deeply" } };
  }
}

/** An object's keys and values in order, repeats included. */
export function pairsOf(node: Node | undefined): { name: string; key: Node; value: Node }[] {
  return (node?.type === "object" ? (node.children ?? []) : []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? { name: key.value as string, key, value } : [],
  );
}

/** Of a repeated key, hosts take the last. */
export function member(node: Node | undefined, name: string): Node | undefined {
  return pairsOf(node).findLast((pair) => pair.name === name)?.value;
}

export function textAt(node: Node | undefined, name: string): string | undefined {
  const value = member(node, name);
  return value?.type === "string" ? value.value : undefined;
}

/** A list's items, or else the one value. */
export function itemsOf(node: Node | undefined): Node[] {
  return node?.type === "array" ? (node.children ?? []) : node ? [node] : [];
}

export function placeOf({ path, text }: JsonFile, { offset }: Node): Pick<Report, "at"> & { file: string } {
  return { file: path, at: positionAt(text, offset) };
}

export function sourceOf({ text }: JsonFile, { offset, length }: Node): string {
  return text.slice(offset, offset + length);
}

/** A user's text as a message shows it. */
export function quoted(text: string): string {
  return `"${truncate(oneLine(text), 100)}"`;
}

export function rewrite({ offset, length }: Node, json: string): Edit[] {
  return [{ start: offset, end: offset + length, text: json }];
}

/** Takes a value out of its list, or with its key out of its object. */
export function remove(value: Node): Edit[] {
  const node = value.parent?.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const index = siblings.indexOf(node);
  const [before, after] = [siblings[index - 1], siblings[index + 1]];
  if (after) return [{ start: node.offset, end: after.offset, text: "" }];
  return [{ start: before ? before.offset + before.length : node.offset, end: node.offset + node.length, text: "" }];
}
