import { Graph, layout } from "@dagrejs/dagre";
import { formatNumber, plural } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FORCES, type Force } from "../model/links.ts";
import type { Neighbourhood } from "../model/neighbourhood.ts";
import type { Report } from "../model/report.ts";
import { atomHref } from "../model/route.ts";

const NODE = { width: 200, height: 44 };
const LABEL = { width: 120, height: 16 };

const MEANINGS: Record<Force, string> = {
  needs: "loads with it",
  excludes: "never together",
  mentions: "points to",
  holds: "holds",
};

interface Point {
  x: number;
  y: number;
}

function place({ x, y }: Point, { width, height }: typeof NODE): Record<string, string> {
  return { left: `${x - width / 2}px`, top: `${y - height / 2}px`, width: `${width}px`, height: `${height}px` };
}

/** From the side of one box, level under the label, to the side of the other. */
function curve(from: Point, to: Point, bends: Point[]): string {
  const side = (Math.sign(to.x - from.x) * NODE.width) / 2;
  const level = (Math.sign(side) * LABEL.width) / 2;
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
  // Nodes go by number, since the library keeps them in plain objects.
  const key = (id: string): string => String(ids.indexOf(id));
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 10, edgesep: 8, ranksep: 80, marginx: 6, marginy: 6 });
  for (const id of ids) graph.setNode(key(id), { ...NODE });
  // The last edge given is drawn highest, and the strongest comes first.
  for (const { from, to } of links.toReversed()) graph.setEdge(key(from), key(to), { ...LABEL, labelpos: "c" });
  layout(graph);
  const { width, height } = graph.graph();
  const at = (id: string): Point => graph.node(key(id));

  const frame = useRef<HTMLDivElement>(null);
  const centre: number = graph.node("0").x;
  useLayoutEffect(() => frame.current?.scrollTo(centre - frame.current.clientWidth / 2, 0), [centre]);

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
                d={curve(at(from), at(to), graph.edge(key(from), key(to)).points.slice(1, -1))}
                marker-end={`url(#${force})`}
              />
            ))}
          </svg>
          {links.map(({ from, to, label, force }) => (
            <span
              key={`${from} ${to}`}
              class={`label ${force}`}
              style={place(graph.edge(key(from), key(to)), LABEL)}
              aria-hidden="true"
            >
              <span title={label}>{label}</span>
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
                style={place(at(id), NODE)}
              >
                <b>{atom?.name ?? id}</b>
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
