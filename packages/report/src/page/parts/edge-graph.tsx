import { Graph, layout } from "@dagrejs/dagre";
import { formatNumber, plural } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FORCES, type Force } from "../model/links.ts";
import type { Neighbourhood } from "../model/neighbourhood.ts";
import type { Report } from "../model/report.ts";
import { atomHref } from "../model/route.ts";
import { LINE_HEIGHT, labelWidth, wrapLabel } from "../model/wrap-label.ts";
import { Lines } from "./lines.tsx";

const LABEL_WIDTH = 120;
const NODE_MARGIN = 24;
const LEAST_ZOOM = 0.75;

const MEANINGS: Record<Force, string> = {
  needs: "loads with it",
  excludes: "never together",
  uses: "loads if there is room",
  mentions: "points to",
  holds: "holds",
};

interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

/** Every box is as wide as the longest name, within limits. Longer names take more lines. */
function nodeWidth(names: string[]): number {
  return Math.min(Math.max(...names.map((name) => labelWidth(name, true) + NODE_MARGIN), 190), 290);
}

function place({ x, y }: Point, { width, height }: Size): Record<string, string> {
  return { left: `${x - width / 2}px`, top: `${y - height / 2}px`, width: `${width}px`, height: `${height}px` };
}

/** From the side of one box, level under the label, to the side of the other. */
function curve(from: Point, to: Point, bends: Point[], width: number): string {
  const side = (Math.sign(to.x - from.x) * width) / 2;
  const level = (Math.sign(side) * LABEL_WIDTH) / 2;
  const between = bends.flatMap(({ x, y }) => [x - level, x + level].map((edge) => ({ x: edge, y })));
  let last = { x: from.x + side, y: from.y };
  let path = `M${last.x},${last.y}`;
  for (const next of [...between, { x: to.x - side - Math.sign(side) * 8, y: to.y }]) {
    const middle = (last.x + next.x) / 2;
    path += `C${middle},${last.y} ${middle},${next.y} ${next.x},${next.y}`;
    last = next;
  }
  return `${path}H${to.x - side}`;
}

export function EdgeGraph({ report, around }: { report: Report; around: Neighbourhood }): VNode {
  const { ids, links, hidden } = around;
  const nameOf = (id: string): string => report.byId.get(id)?.name ?? id;
  const boxWidth = nodeWidth(ids.map(nameOf));
  const nameLines = (id: string): string[] => wrapLabel(nameOf(id), boxWidth - NODE_MARGIN, true);
  const labelLines = (label: string): string[] => wrapLabel(label, LABEL_WIDTH);
  const nodeSize = (id: string): Size => ({ width: boxWidth, height: (nameLines(id).length + 1) * LINE_HEIGHT + 12 });
  const labelSize = (label: string): Size => ({ width: LABEL_WIDTH, height: labelLines(label).length * LINE_HEIGHT });
  // Nodes go by number, since the library keeps them in plain objects.
  const key = (id: string): string => String(ids.indexOf(id));
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 10, edgesep: 8, ranksep: 80, marginx: 6, marginy: 6 });
  for (const id of ids) graph.setNode(key(id), nodeSize(id));
  // The last edge given is drawn highest, and the strongest comes first.
  for (const { from, to, label } of links.toReversed())
    graph.setEdge(key(from), key(to), { ...labelSize(label), labelpos: "c" });
  layout(graph);
  const { width = 0, height } = graph.graph();
  const at = (id: string): Point => graph.node(key(id));

  const frame = useRef<HTMLDivElement>(null);
  const centre: number = graph.node("0").x;
  // Shrunk to fit while it stays legible, and beyond that scrolled to the atom.
  useLayoutEffect(() => {
    const room = frame.current?.clientWidth ?? width;
    const zoom = Math.min(Math.max((room - 16) / width, LEAST_ZOOM), 1);
    frame.current?.style.setProperty("--zoom", String(zoom));
    frame.current?.scrollTo(centre * zoom - room / 2, 0);
  }, [centre, width]);

  return (
    <>
      <div class="graph" ref={frame}>
        <div style={{ width: `${width}px`, height: `${height}px` }}>
          <svg width={width} height={height} aria-hidden="true">
            {FORCES.map((force) => (
              <marker
                key={force}
                id={force}
                class={force}
                viewBox="0 -4 8 8"
                refX="8"
                markerWidth="5"
                markerHeight="5"
                orient="auto"
              >
                <path d="M0,-4L8,0L0,4Z" />
              </marker>
            ))}
            {links.map(({ from, to, force }) => (
              <path
                key={`${from} ${to}`}
                class={force}
                d={curve(at(from), at(to), graph.edge(key(from), key(to)).points.slice(1, -1), boxWidth)}
                marker-end={`url(#${force})`}
              />
            ))}
          </svg>
          {links.map(({ from, to, label, force }) => (
            <span
              key={`${from} ${to}`}
              class={`label ${force}`}
              style={place(graph.edge(key(from), key(to)), labelSize(label))}
              aria-hidden="true"
            >
              <span>
                <Lines lines={labelLines(label)} />
              </span>
            </span>
          ))}
          {ids.map((id, index) => {
            const atom = report.byId.get(id);
            return (
              <a
                key={id}
                class={`node ${atom?.role ?? "pooled"}`}
                href={atom && index > 0 ? atomHref(id) : undefined}
                aria-current={index === 0}
                title={id}
                style={place(at(id), nodeSize(id))}
              >
                <b>
                  <Lines lines={nameLines(id)} />
                </b>
                <small>{atom ? `${atom.kind} · ${formatNumber(atom.tokens.full)} tokens` : "in another pack"}</small>
              </a>
            );
          })}
        </div>
      </div>
      <p class="legend">
        {FORCES.filter((force) => links.some((link) => link.force === force)).map((force) => (
          <span key={force} class={`line ${force}`}>
            {MEANINGS[force]}
          </span>
        ))}
        {hidden > 0 && <b>{plural(hidden, "more neighbour")} not drawn. Every edge is listed below.</b>}
      </p>
    </>
  );
}
