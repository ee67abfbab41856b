import { ALTERNATIVE } from "@skillpress/model/verbs";
import type { Graph } from "../link/graph.ts";
import { type AtomNode, type LinkedFile, nodeAt, ownNode } from "../link/node.ts";
import type { InferredEdge } from "../pass.ts";
import type { Meaning } from "./meaning.ts";

/** What a line says of another atom. */
export interface Statement extends Pick<Meaning, "type" | "when"> {
  line: number;
  sentence: string;
}

/** The skill that a file belongs to, or else the file's own atom. */
export function skillOf(own: AtomNode, { symbols }: Graph): AtomNode {
  return (own.parent !== undefined && symbols.byId.get(own.parent)) || own;
}

/** An edge belongs to the section that says it, and shows on its file and its skill. What an author declared stands alone. */
export function edgesFor(statement: Statement, file: LinkedFile, target: AtomNode, graph: Graph): InferredEdge[] {
  const { type, when, line, sentence } = statement;
  const own = ownNode(file);
  const skill = skillOf(own, graph);
  const sources = new Set([nodeAt(file, line), own, ...(skillOf(target, graph) === skill ? [] : [skill])]);
  const declares = ({ edges, contract }: AtomNode): boolean =>
    [
      ...edges.filter(({ inferred }) => !inferred),
      ...(contract?.["must-include"] ?? []),
      ...(contract?.["must-avoid"] ?? []),
    ].some((edge) => edge.target === target.id);
  if ([...sources].some(declares)) return [];
  const verb = type === ALTERNATIVE ? ({ type: "relationships", label: ALTERNATIVE } as const) : { type };
  const evidence = { file: file.unit.path, line, text: sentence };
  return [...sources].map(({ id }) => ({ source: id, target: target.id, ...verb, ...(when && { when }), evidence }));
}
