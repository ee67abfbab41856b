import { posix } from "node:path";
import { asDestination, destinationsIn, isExternal, readsAs } from "@skillpress/model/markdown/links";
import type { Nodes } from "mdast";
import { folderOf } from "../discover/paths.ts";
import { walkTree } from "../parse/walk-tree.ts";
import type { TextEdit } from "../pass.ts";
import type { Sources } from "../passes/built-in-pass.ts";
import { applyEdits } from "../passes/source-maps.ts";
import { spanOf } from "./markdown.ts";

/** From the site's root, or from a variable. */
const NOT_RELATIVE = /^(?:[/$@{~<]|%7B|$)/i;

/** Rewrites bodies so that they can stand together in one file, and their links lead where they did. */
export class BodyMover {
  /** Of the link definitions and footnotes so far. Of two with one label, the first would serve both. */
  readonly #labels = new Set<string>();
  #paths: Set<string> | undefined;

  constructor(
    readonly target: string,
    readonly sources: Sources,
  ) {}

  move(body: string, from: string): string {
    const nodes: Nodes[] = [];
    walkTree(this.sources.processor.parse(body), (node) => void nodes.push(node));
    const labels = this.#newLabels(nodes);
    const edits = nodes.flatMap((node) => {
      const { start, end } = spanOf(node);
      const source = body.slice(start, end);
      const found = [...relabel(node, source, labels), ...this.#relink(node, source, from)];
      return found.map((edit) => ({ ...edit, start: start + edit.start, end: start + edit.end }));
    });
    return applyEdits(
      body,
      edits.sort((a, b) => a.start - b.start),
    );
  }

  #newLabels(nodes: readonly Nodes[]): Map<string, string> {
    const own = new Set(
      nodes.flatMap((node) => (/^(?:footnoteD|d)efinition$/.test(node.type) ? (labelOf(node) ?? []) : [])),
    );
    const renamed = new Map<string, string>();
    for (const label of own) {
      let free = label;
      for (let count = 2; this.#labels.has(free) || (free !== label && own.has(free)); count++)
        free = `${label}-${count}`;
      this.#labels.add(free);
      if (free !== label) renamed.set(label, free);
    }
    return renamed;
  }

  #relink(node: Nodes, source: string, from: string): TextEdit[] {
    const replace = (start: number, typed: string, text: string): TextEdit => ({
      start,
      end: start + typed.length,
      text,
    });
    if (node.type === "inlineCode") {
      // A bare name, such as `README.md`, more often means a file of the reader's.
      const path = posix.join(folderOf(from), node.value);
      this.#paths ??= new Set(this.sources.paths);
      const isPath = /^[^/].*\//.test(node.value) && this.#paths.has(path) && source.includes(node.value);
      return isPath && folderOf(from) !== folderOf(this.target)
        ? [replace(source.indexOf(node.value), node.value, this.#pathTo(path))]
        : [];
    }
    if (node.type !== "html" && !("url" in node)) return [];
    const all = [...destinationsIn(source)];
    const own =
      node.type === "html"
        ? all.filter(
            ({ syntax, start }) => syntax === "html" && /\s(?:href|src)=.$/i.test(source.slice(0, start).slice(-8)),
          )
        : all.filter((found) => found.syntax !== "html" && readsAs(found, node.url)).slice(-1);
    return own
      .filter(({ typed }) => !isExternal(typed) && !NOT_RELATIVE.test(typed))
      .map(({ start, typed }) => replace(start, typed, this.#destination(typed, from)));
  }

  /** A link to a heading leads back to its file, since another body may have the same heading. */
  #destination(typed: string, from: string): string {
    const [, path = "", rest = ""] = /^([^#?]*)(.*)$/s.exec(typed) ?? [];
    const folder = asDestination(this.#pathTo(folderOf(from)));
    if (path === "") return asDestination(this.#pathTo(from)) + rest;
    if (folder === "") return typed;
    // By way of the root, so that `../` and the name of the same folder cancel out.
    const whole = posix.join(asDestination(folderOf(from)), path);
    if (whole.startsWith("../")) return posix.join(folder, path) + rest;
    const short = posix.relative(`/${asDestination(folderOf(this.target))}`, `/${whole}`) || ".";
    return short + (path.endsWith("/") ? "/" : "") + rest;
  }

  #pathTo(path: string): string {
    return posix.relative(`/${folderOf(this.target)}`, `/${path}`);
  }
}

function labelOf(node: Nodes): string | undefined {
  if (!("identifier" in node)) return undefined;
  return (node.type.startsWith("footnote") ? "^" : "") + node.identifier.toLowerCase();
}

function relabel(node: Nodes, source: string, labels: ReadonlyMap<string, string>): TextEdit[] {
  const label = labels.get(labelOf(node) ?? "");
  if (label === undefined) return [];
  const text = `[${label}]`;
  if (!("referenceType" in node)) return [{ start: source.indexOf("["), end: source.search(/(?<!\\)\]/) + 1, text }];
  return [
    { start: node.referenceType === "shortcut" ? source.length : source.lastIndexOf("["), end: source.length, text },
  ];
}
