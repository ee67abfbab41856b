import type { Graph } from "../link/graph.ts";
import type { InferredEdge } from "../pass.ts";
import type { BuiltInPass, Recall } from "./built-in-pass.ts";
import { reportingFailure } from "./failure.ts";

/** Adds each pass's edges to the graph, where the next pass sees them. */
export function infer(passes: readonly BuiltInPass[], graph: Graph, recall: Recall): void {
  for (const pass of passes) {
    for (const edge of reportingFailure(graph.diagnostics, () => pass.infer?.(graph, recall)) ?? [])
      addEdge(graph, edge);
  }
}

function addEdge({ symbols }: Graph, { source, type, target, label, when, evidence }: InferredEdge): void {
  const node = symbols.byId.get(source);
  if (!node || source === target) return;
  const earlier = node.edges.find((edge) => edge.type === type && edge.target === target);
  // What is required in one case, and then in all, is required in all.
  if (earlier && !(type === "requires" && earlier.inferred && earlier.when && !when)) return;
  if (earlier) node.edges.splice(node.edges.indexOf(earlier), 1);
  const at = evidence ? { file: evidence.file, line: evidence.line, column: 1 } : node.at;
  node.edges.push({
    type,
    target,
    ...(label && { label }),
    inferred: true,
    ...(when && { when }),
    ...(evidence && { evidence }),
    at,
  });
}

/** Adds each pass's findings to the graph, and marks the atoms that an error is about as broken. */
export function validate(passes: readonly BuiltInPass[], graph: Graph): void {
  for (const pass of passes) {
    for (const { diagnostic, ids = [], fix } of reportingFailure(graph.diagnostics, () => pass.validate?.(graph)) ??
      []) {
      graph.diagnostics.push(diagnostic);
      if (fix) graph.fixes.set(diagnostic, fix);
      if (diagnostic.severity === "error") for (const id of ids) graph.broken.add(id);
    }
  }
}
