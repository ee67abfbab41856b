import type { LineRange } from "@skillpress/model/atom";
import type { FileReport } from "@skillpress/model/diagnostic";
import { type FrontmatterRange, findFrontmatter } from "@skillpress/model/markdown/frontmatter";
import type { Lines } from "@skillpress/model/markdown/lines";
import type { Root } from "mdast";
import { LIMITS } from "../limits.ts";
import { findMarkers, type Marker } from "./markers.ts";
import type { MarkdownProcessor } from "./processor.ts";
import { firstLine, walkTree } from "./walk-tree.ts";
import { findExcess } from "./yaml-excess.ts";

interface ParsedBody {
  /** Positions refer to the whole file. */
  tree: Root;
  markers: Marker[];
}

/** Parses everything but the frontmatter. `named` holds the anchors that the file's cards name. */
export function parseBody(
  processor: MarkdownProcessor,
  lines: Lines,
  range: FrontmatterRange | undefined,
  named: ReadonlySet<string>,
  report: FileReport,
): ParsedBody {
  const bodyLine = (range ? range.lines[1] : endOfRefusedFrontmatter(lines)) + 1;
  const above = range && range.lines[0] > 1 ? parseLines(processor, lines, [1, range.lines[0] - 1]) : [];
  const tree: Root = { type: "root", children: [...above, ...parseFrom(processor, lines, bodyLine)] };

  const markers = findMarkers(lines, tree, bodyLine, named);
  const hidden = markers.filter(({ hiddenByFence }) => hiddenByFence);
  for (const line of new Set(hidden.map(({ hiddenByFence }) => hiddenByFence ?? 1))) {
    report.add(
      "warning",
      { line, column: 1 },
      {
        rule: "lazyload/nested-fence",
        message:
          "This fence is inside another of the same length, so CommonMark takes the sections after it for code. Their markers were still read.",
        hint: "Give the outer fence four backticks.",
      },
    );
  }
  if (hidden[0]) {
    // From the first hidden section on, each is parsed alone, so that one's stray fence cannot swallow the next.
    const from = markers.findLast(({ line }) => line < (hidden[0]?.line ?? 0))?.sectionLine ?? bodyLine;
    const starts = [...new Set([from, ...markers.map(({ sectionLine }) => sectionLine).filter((line) => line > from)])];
    tree.children = [
      ...tree.children.filter((node) => firstLine(node) < from),
      ...starts.flatMap((line, index) =>
        parseLines(processor, lines, [line, (starts[index + 1] ?? lines.count + 1) - 1]),
      ),
    ];
  }
  return { tree, markers };
}

/** Unreadable frontmatter is parsed as text, unless it is past a limit. Returns 0 if there is none such. */
function endOfRefusedFrontmatter(lines: Lines): number {
  const range = findFrontmatter(lines, false);
  if (typeof range !== "object" || range.open > 1 || !/^[\w-]+:/.test(lines.at(2))) return 0;
  const yaml = lines.slice([2, range.close - 1]);
  return yaml.length > LIMITS.frontmatterBytes || findExcess(yaml) ? range.close : 0;
}

/** What is above is blanked out, so that no node's position needs moving. */
function parseFrom(processor: MarkdownProcessor, lines: Lines, first: number): Root["children"] {
  const offset = lines.offset(first);
  if (first === 1 || offset === lines.text.length) return parseLines(processor, lines, [first, lines.count]);
  const blank = " ".repeat(offset - (first - 1)) + "\n".repeat(first - 1);
  return processor.parse(blank + lines.text.slice(offset).replace(/^\ufeff/, "\u2060")).children;
}

function parseLines(processor: MarkdownProcessor, lines: Lines, [first, last]: LineRange): Root["children"] {
  const offset = lines.offset(first);
  // The parsers drop a leading U+FEFF and then count offsets differently.
  const tree = processor.parse(lines.text.slice(offset, lines.offset(last + 1)).replace(/^\ufeff/, "\u2060"));
  if (first === 1) return tree.children;
  walkTree(tree, (node) => {
    if (!node.position) return true;
    const { start, end } = node.position;
    node.position = {
      start: { line: start.line + first - 1, column: start.column, offset: (start.offset ?? 0) + offset },
      end: { line: end.line + first - 1, column: end.column, offset: (end.offset ?? 0) + offset },
    };
    return true;
  });
  return tree.children;
}
