import { oneLine, plural } from "@skillpress/model/text";
import { type Arc, describeArc } from "./arcs.ts";
import type { GraphNode, View } from "./view.ts";

const MERMAID_MAX_EDGES = 500;
const MERMAID_MAX_CHARACTERS = 50_000;
/** A longer condition would stretch its arrow across the drawing. */
const MAX_INFERRED_NOTE = 40;
const INFERRED_COLOUR = "#888888";

export function toMermaid(view: View): string {
  const name = namer(view);
  const inferred = view.edges.flatMap((arc, place) => (arc.inferred ? place : []));
  return [
    "flowchart LR",
    ...view.nodes.map((node) => `  ${name(node.id)}["${captionOf(node).map(mermaidText).join("<br/>")}"]`),
    ...view.edges.map((arc) => {
      return `  ${name(arc.source)} ${arc.loads ? "-->" : "-.->"}|"${mermaidText(labelOf(arc))}"| ${name(arc.target)}`;
    }),
    ...(inferred.length > 0
      ? [`  linkStyle ${inferred.join(",")} stroke:${INFERRED_COLOUR},color:${INFERRED_COLOUR}`]
      : []),
    "",
  ].join("\n");
}

export function outgrowsMermaid(view: View, text: string): boolean {
  return view.edges.length > MERMAID_MAX_EDGES || text.length > MERMAID_MAX_CHARACTERS;
}

export function toDot(view: View): string {
  const name = namer(view);
  return [
    "digraph skillpress {",
    "  rankdir=LR;",
    '  node [shape=box, style=rounded, fontname="Helvetica", fontsize=11];',
    '  edge [fontname="Helvetica", fontsize=9];',
    ...view.nodes.map((node) => `  ${name(node.id)} [label="${captionOf(node).map(dotText).join("\\n")}"];`),
    ...view.edges.map((arc) => {
      const style = arc.loads ? "" : ", style=dashed";
      const colour = arc.inferred ? `, color="${INFERRED_COLOUR}", fontcolor="${INFERRED_COLOUR}"` : "";
      return `  ${name(arc.source)} -> ${name(arc.target)} [label="${dotText(labelOf(arc))}"${style}${colour}];`;
    }),
    "}",
    "",
  ].join("\n");
}

/** Nodes are numbered, so that users' text is only ever a label. */
function namer({ nodes }: View): (id: string) => string {
  const places = new Map(nodes.map(({ id }, place) => [id, place]));
  return (id) => `n${places.get(id)}`;
}

function labelOf(arc: Arc): string {
  return describeArc(arc, arc.inferred && MAX_INFERRED_NOTE);
}

function captionOf({ id, missing, tokens = 0, more }: GraphNode): string[] {
  return [id, missing ?? plural(tokens, "token"), ...(more ? [plural(more, "more edge")] : [])];
}

/** Mermaid reads HTML, Markdown, icons and maths in labels, and takes any line with `direction TB` as a statement. */
function mermaidText(text: string): string {
  return oneLine(text).replace(/[^\p{L}\p{M}\p{N} @/(),-]|(?<=direction) /gu, (found) => `#${found.codePointAt(0)};`);
}

/** Graphviz expands entities and backslash codes even in a quoted label. */
function dotText(text: string): string {
  return oneLine(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
}
