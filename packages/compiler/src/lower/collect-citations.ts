import type { LineRange } from "@skillpress/model/atom";
import { endsEarly } from "@skillpress/model/markdown/fences";
import type { Lines } from "@skillpress/model/markdown/lines";
import { isExternal } from "@skillpress/model/markdown/links";
import type { Nodes, Root } from "mdast";
import type { Transformer } from "unified";
import { firstLine, lastLine, walkTree } from "../parse/walk-tree.ts";
import { linesOf } from "./collect-blocks.ts";
import { isGivenAsExample } from "./examples.ts";
import { isWrittenTo, precedesOutput } from "./outputs.ts";
import type { Citation } from "./unit.ts";

/** Link and footnote definitions, and the lines that use them. A footnote's label starts with `^`. */
export interface Definitions {
  byLabel: Map<string, LineRange>;
  uses: { label: string; line: number }[];
}

declare module "vfile" {
  interface DataMap {
    citations: Citation[];
    definitions: Definitions;
    htmlAnchors: { anchor: string; line: number }[];
  }
}

const PATH_LIKE = /^(?!#)[^\s<>|"'()=,;]*(?:\/[^\s<>|"'()=,;]*|\.[a-z][a-z\d]{0,8}(?:#\S+|:\d[\d-]*)?)$/i;
const MAX_PATH_LENGTH = 300;
const MAX_CONTEXT = 160;
const MARKER_START = "[ref: #";
/** With text, these are nearly all of a tree, and they point at nothing themselves. */
const PLAIN_CONTAINERS = new Set(["paragraph", "heading", "list", "listItem", "strong", "tableRow", "tableCell"]);

/** A unified plugin that records what a file points at, and what else in it can be pointed at. */
export function collectCitations(): Transformer<Root> {
  return (tree, file) => {
    const citations: Citation[] = [];
    const definitions: Definitions = { byLabel: new Map(), uses: [] };
    const htmlAnchors: { anchor: string; line: number }[] = [];
    const lines = linesOf(file);
    let inTemplate = false;
    walkTree(tree, (node) => {
      if (PLAIN_CONTAINERS.has(node.type) || (node.type === "text" && !node.value.includes(MARKER_START))) return true;
      const line = firstLine(node);
      if (node.type === "code")
        inTemplate = endsEarly(lines.at(line), node.value) || (inTemplate && Boolean(node.lang));
      if (node.type === "definition" || node.type === "footnoteDefinition") {
        const label = labelOf(node);
        if (!definitions.byLabel.has(label)) definitions.byLabel.set(label, [line, lastLine(node)]);
      } else if (node.type === "linkReference" || node.type === "imageReference" || node.type === "footnoteReference") {
        definitions.uses.push({ label: labelOf(node), line });
      } else if (node.type === "html") {
        for (const [, anchor = ""] of node.value.matchAll(/\s(?:id|name)=["']([^"']+)["']/g))
          htmlAnchors.push({ anchor, line });
      }
      for (const citation of citationsIn(node)) {
        const isExample = inTemplate || (citation.type === "path" && isGivenAsExample(citation, lines));
        if (citation.type === "path" && isOutput(citation, node, lines)) citation.isOutput = true;
        citations.push(isExample ? { ...citation, doubtful: true } : citation);
      }
      return true;
    });
    Object.assign(file.data, { citations, definitions, htmlAnchors });
  };
}

function isOutput({ target, line, column }: Citation, node: Nodes, lines: Lines): boolean {
  if (node.type !== "inlineCode" || !target.includes("/")) return false;
  const words = node.value.split(" ");
  if (words.length > 1) return precedesOutput(words[words.indexOf(target) - 1]);
  const start = lines.offset(line) + column - 1;
  const end = start + target.length + 1;
  return isWrittenTo(
    lines.text.slice(Math.max(0, start - MAX_CONTEXT), start),
    lines.text.slice(end, end + MAX_CONTEXT),
  );
}

function labelOf({ type, identifier }: { type: string; identifier: string }): string {
  return (type.startsWith("footnote") ? "^" : "") + identifier.toLowerCase();
}

function citationsIn(node: Nodes): Citation[] {
  const at = { line: firstLine(node), column: node.position?.start.column ?? 1 };
  switch (node.type) {
    case "link":
    case "image":
    case "definition":
      return node.url === "" || isExternal(node.url) ? [] : [{ ...at, type: "link", target: node.url }];
    case "html":
      return [...node.value.matchAll(/\s(?:href|src)=["']([^"']+)["']/g)]
        .filter(([, url = ""]) => !isExternal(url))
        .map(([, target = ""]) => ({ ...at, type: "link", target, doubtful: true }));
    case "inlineCode": {
      if (node.value.length > MAX_PATH_LENGTH) return [];
      // A command such as `python scripts/run.py --all` cites its script.
      const words = node.value.split(" ");
      const paths = words
        .filter((word) => PATH_LIKE.test(word) && !isExternal(word.replace(/:\d[\d-]*$/, "")))
        .map((target): Citation => ({ ...at, type: "path", target, ...(words.length > 1 && { doubtful: true }) }));
      return [...paths, ...markerCitations(node.value, at.line, at.column)];
    }
    case "text":
      return markerCitations(node.value, at.line, at.column);
    default:
      return [];
  }
}

/** Markers themselves come out too, and are told from citations once the file's markers are known. */
function markerCitations(text: string, startLine: number, startColumn: number): Citation[] {
  if (!text.includes(MARKER_START)) return [];
  return text.split("\n").flatMap((row, index) =>
    [...row.matchAll(/\[ref: #([\p{L}\p{N}_][\p{L}\p{N}_.-]*)\]/gu)].map(
      (found): Citation => ({
        type: "marker",
        target: found[1] ?? "",
        line: startLine + index,
        column: (index === 0 ? startColumn : 1) + found.index,
      }),
    ),
  );
}
