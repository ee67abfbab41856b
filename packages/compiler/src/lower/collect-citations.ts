import type { LineRange } from "@skillpress/model/atom";
import { FILE_START } from "@skillpress/model/diagnostic";
import { endsEarly } from "@skillpress/model/markdown/fences";
import type { Lines } from "@skillpress/model/markdown/lines";
import { isExternal } from "@skillpress/model/markdown/links";
import { matchesOf } from "@skillpress/model/text";
import type { Definition, FootnoteDefinition, Html, InlineCode, Nodes, Root, Text } from "mdast";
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
/** A path has a slash or a dot, and a marker a `#`. */
const MAY_CITE = /[/.#]/;
const HTML_ANCHOR = /\s(?:id|name)=["']([^"']+)["']/g;
const HTML_LINK = /\s(?:href|src)=["']([^"']+)["']/g;
const MAX_PATH_LENGTH = 300;
const MAX_CONTEXT = 160;
const MARKER_START = "[ref: #";

/** A unified plugin that records what a file points at, and what else in it can be pointed at. */
export function collectCitations(): Transformer<Root> {
  return (tree, file) => {
    const citations: Citation[] = [];
    const definitions: Definitions = { byLabel: new Map(), uses: [] };
    const htmlAnchors: { anchor: string; line: number }[] = [];
    const lines = linesOf(file);
    let inTemplate = false;
    const cite = (node: Nodes, found: Citation[]): void => {
      for (const citation of found) {
        const isExample = inTemplate || (citation.type === "path" && isGivenAsExample(citation, lines));
        if (citation.type === "path" && isOutput(citation, node, lines)) citation.isOutput = true;
        if (isExample) citation.doubtful = true;
        citations.push(citation);
      }
    };
    const define = (node: Definition | FootnoteDefinition): void => {
      const label = labelOf(node);
      if (!definitions.byLabel.has(label)) definitions.byLabel.set(label, [firstLine(node), lastLine(node)]);
    };
    walkTree(tree, (node) => {
      switch (node.type) {
        case "text":
          if (node.value.includes(MARKER_START)) cite(node, markerCitations(node));
          return false;
        case "inlineCode":
          if (MAY_CITE.test(node.value)) cite(node, codeCitations(node));
          return false;
        case "code":
          inTemplate = endsEarly(lines.at(firstLine(node)), node.value) || (inTemplate && Boolean(node.lang));
          return false;
        case "link":
        case "image":
        case "definition":
          if (node.type === "definition") define(node);
          if (node.url !== "" && !isExternal(node.url)) cite(node, [citationAt(node, "link", node.url)]);
          break;
        case "footnoteDefinition":
          define(node);
          break;
        case "linkReference":
        case "imageReference":
        case "footnoteReference":
          definitions.uses.push({ label: labelOf(node), line: firstLine(node) });
          break;
        case "html":
          for (const { 1: anchor = "" } of matchesOf(node.value, HTML_ANCHOR))
            htmlAnchors.push({ anchor, line: firstLine(node) });
          cite(node, htmlCitations(node));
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

function citationAt(node: Nodes, type: Citation["type"], target: string): Citation {
  return { line: firstLine(node), column: node.position?.start.column ?? 1, type, target };
}

function htmlCitations(node: Html): Citation[] {
  return matchesOf(node.value, HTML_LINK)
    .filter(({ 1: url = "" }) => !isExternal(url))
    .map(({ 1: url = "" }) => ({ ...citationAt(node, "link", url), doubtful: true }));
}

/** A command such as `python scripts/run.py --all` cites its script. */
function codeCitations(node: InlineCode): Citation[] {
  if (node.value.length > MAX_PATH_LENGTH) return [];
  const words = node.value.split(" ");
  const paths = words
    .filter((word) => PATH_LIKE.test(word) && !isExternal(word.replace(/:\d[\d-]*$/, "")))
    .map((target) => citationAt(node, "path", target));
  if (words.length > 1) for (const path of paths) path.doubtful = true;
  return node.value.includes(MARKER_START) ? [...paths, ...markerCitations(node)] : paths;
}

/** Markers themselves come out too, and are told from citations once the file's markers are known. */
function markerCitations(node: Text | InlineCode): Citation[] {
  const { line: startLine, column: startColumn } = node.position?.start ?? FILE_START;
  return node.value.split("\n").flatMap((row, index) =>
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
