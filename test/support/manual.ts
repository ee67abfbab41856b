import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Nodes } from "mdast";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { PROJECT_ROOT } from "./run.ts";

export const DOCS = readdirSync(join(PROJECT_ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const parser = unified().use(remarkParse).use(remarkGfm);
const parsed = new Map<string, Nodes[]>();

const flatten = (node: Nodes): Nodes[] => [node, ...("children" in node ? node.children.flatMap(flatten) : [])];

/** Every node of one of our own pages, in reading order. */
export function nodesOf(page: string): Nodes[] {
  const nodes = parsed.get(page) ?? flatten(parser.parse(readFileSync(join(PROJECT_ROOT, page), "utf8")));
  parsed.set(page, nodes);
  return nodes;
}

export function textOf(node: Nodes): string {
  return flatten(node)
    .map((part) => ("value" in part ? part.value : ""))
    .join("");
}
