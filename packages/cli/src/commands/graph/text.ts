import { groupBy } from "@skillpress/model/collections";
import { verbOf } from "@skillpress/model/edges";
import { formatNumber, plural } from "@skillpress/model/text";
import { describeArc } from "@skillpress/report/graph/arcs";
import type { Overview } from "@skillpress/report/graph/overview";
import { treeRows } from "@skillpress/report/graph/tree";
import type { View } from "@skillpress/report/graph/view";
import type { Explanation } from "@skillpress/report/graph/why";
import { joinBlocks } from "../../print/layout.ts";
import { harmless, styleFor } from "../../print/terminal.ts";

export type AnyView = View | Overview | Explanation;

const MOST_USED = 5;

export function toText(view: AnyView): string {
  const { bold, dim } = styleFor(process.stdout);
  if ("status" in view) {
    const steps = view.edges.flatMap((arc) => [
      harmless(`  → ${describeArc(arc)} ${arc.target}`),
      ...(arc.evidence ? [dim(harmless(`      ${arc.evidence.file}:${arc.evidence.line}: ${arc.evidence.text}`))] : []),
    ]);
    const chain = steps.length > 0 ? [...view.roots.map(harmless), ...steps, ""] : [];
    return `${[...chain, bold(harmless(view.message))].join("\n")}\n`;
  }
  const isWhole = "unconnected" in view;
  const rows = treeRows(view, isWhole).map(({ lead, id, note }) => {
    return `${dim(harmless(lead))}${lead ? harmless(id) : bold(harmless(id))}  ${dim(harmless(note))}`;
  });
  const footer = isWhole ? summary(view).map(harmless) : view.edges.length === 0 ? [`No ${view.direction}.`] : [];
  return joinBlocks([rows, footer]);
}

function summary({ nodes, edges, unconnected }: Overview): string[] {
  if (edges.length === 0) return [`No edges to show between the ${plural(unconnected, "top-level atom")}.`];
  const stated = edges.filter(({ evidence }) => evidence).length;
  const tally = (keys: string[]): string[] =>
    [...groupBy(keys, (key) => key)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([key, { length }]) => `${key} (${formatNumber(length)})`);
  return [
    `${plural(edges.length, "edge")} between ${plural(nodes.length, "atom")}, and ${formatNumber(unconnected)} without any.`,
    `By verb: ${tally(edges.map(verbOf)).join(", ")}`,
    ...(stated > 0
      ? [`Inferred from sentences: ${formatNumber(stated)}. \`graph A --why B\` quotes one, and --adopt declares them.`]
      : []),
    `Most pointed at: ${tally(edges.map(({ target }) => target))
      .slice(0, MOST_USED)
      .join(", ")}`,
  ];
}
