import { Graph, layout } from "@dagrejs/dagre";
import { formatNumber, plural } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FORCES, type Force } from "../model/links.ts";
import type { Neighbourhood } from "../model/neighbourhood.ts";
import type { Report } from "../model/report.ts";
import { atomHref } from "../model/route.ts";

const LABEL = { width: 120, height: 16 };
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

type Size = typeof LABEL;

/** Every box is as wide as the longest name, within limits. */
function nodeSize(names: string[]): Size {
  const pen = document.createElement("canvas").getContext("2d");
  if (pen) pen.font = "bold 12px system-ui, sans-serif";
  const widest = Math.max(...names.map((name) => pen?.measureText(name).width ?? 0));
  return { width: Math.min(Math.max(Math.ceil(widest) + 24, 170), 290), height: 44 };
}

function place({ x, y }: Point, { width, height }: Size): Record<string, string> {
  return { left: `${x - width / 2}px`, top: `${y - height / 2}px`, width: `${width}px`, height: `${height}px` };
}

/** From the side of one box, level under the label, to the side of the other. */
function curve(from: Point, to: Point, bends: Point[], { width }: Size): string {
  const side = (Math.sign(to.x - from.x) * width) / 2;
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
  const size = nodeSize(ids.map((id) => report.byId.get(id)?.name ?? id));
  // Nodes go by number, since the library keeps them in plain objects.
  const key = (id: string): string => String(ids.indexOf(id));
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 10, edgesep: 8, ranksep: 80, marginx: 6, marginy: 6 });
  for (const id of ids) graph.setNode(key(id), { ...size });
  // The last edge given is drawn highest, and the strongest comes first.
  for (const { from, to } of links.toReversed()) graph.setEdge(key(from), key(to), { ...LABEL, labelpos: "c" });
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
                d={curve(at(from), at(to), graph.edge(key(from), key(to)).points.slice(1, -1), size)}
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
                style={place(at(id), size)}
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
