import { posix } from "node:path";
import type { Graph } from "@skillpress/compiler/compile";
import { folderOf, isMarkdown } from "@skillpress/compiler/repo";
import type { Edge } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import { verbOf, withoutRepeats } from "@skillpress/model/edges";
import { foldCase, scopeOf } from "@skillpress/model/ids";
import { listWords } from "@skillpress/model/text";
import { verbSpec } from "@skillpress/model/verbs";
import { generatedMarks } from "../fix/generated-marks.ts";

type Node = Graph["nodes"][number];

/** An inferred edge, on its way to being declared. */
export interface Candidate {
  edge: Edge & { source: string };
  from: Node;
  to: Node;
  /** The target, as it is to be written. */
  name: string;
}

/** Why an edge stays inferred. */
export interface Obstacle {
  reason: "conditional" | "cycle" | "kind" | "ambiguous" | "frontmatter" | "generated" | "build";
  message: string;
}

/** The edges that sentences give to whole skills, agents, commands and typed atoms. A part's edges show on its skill. */
export function findCandidates(graph: Graph, isWanted: (id: string) => boolean): Candidate[] {
  return graph.nodes
    .filter(({ id, parent }) => parent === undefined && isWanted(id))
    .flatMap((from) =>
      withoutRepeats(from.edges.map(({ at: _, ...edge }) => ({ source: from.id, ...edge }))).flatMap((edge) => {
        const to = edge.evidence && graph.symbols.byId.get(edge.target);
        return to ? { edge, from, to, name: nameFor(to, from) } : [];
      }),
    );
}

/** Never an id, whose scope may follow the name of the folder that the repo was cloned into. */
function nameFor(to: Node, from: Node): string {
  const scope = scopeOf(to.id);
  if (to.role === "document") {
    const path = posix.relative(`/${folderOf(from.file.unit.path)}`, `/${to.file.unit.path}`);
    return path.includes("/") ? path : `./${path}`;
  }
  const name = to.role === "skill" && /^[^\s,:]+$/.test(to.draft.name) ? to.draft.name : to.id.slice(scope.length + 1);
  return scope === scopeOf(from.id) ? name : `${scope.slice(1)}:${name}`;
}

/** What can be told without trying a build. */
export function findObstacles(candidates: readonly Candidate[], graph: Graph): Map<Candidate, Obstacle> {
  const obstacles = new Map<Candidate, Obstacle>();
  const isGenerated = generatedMarks(graph.corpus);
  for (const pair of groupBy(candidates, ({ edge }) => `${edge.source} ${edge.target}`).values()) {
    for (const candidate of pair) {
      const obstacle = ownObstacle(candidate, graph) ?? silences(pair) ?? wouldBeUndone(candidate, isGenerated);
      if (obstacle) obstacles.set(candidate, obstacle);
    }
  }
  const requiring = candidates.filter((one) => one.edge.type === "requires" && !obstacles.has(one));
  const declared = graph.nodes.flatMap(({ id, edges }) =>
    edges.flatMap(({ type, target, inferred }) => (type === "requires" && !inferred ? { source: id, target } : [])),
  );
  const leaving = groupBy([...declared, ...requiring.map(({ edge }) => edge)], ({ source }) => source);
  for (const candidate of requiring) {
    const { source, target } = candidate.edge;
    const reached = new Set([target]);
    for (const id of reached) for (const next of leaving.get(id) ?? []) reached.add(next.target);
    // Only the author can tell which edge of a cycle is the true one.
    const message = `It would be part of a cycle, since ${target} leads back to ${source}.`;
    if (reached.has(source)) obstacles.set(candidate, { reason: "cycle", message });
  }
  return obstacles;
}

function ownObstacle({ edge, from, to, name }: Candidate, { symbols }: Graph): Obstacle | undefined {
  const { path } = from.file.unit;
  if (edge.when) return { reason: "conditional", message: `It holds only in one case: ${edge.when}` };
  if (edge.type === "requires" && edge.evidence?.file !== path) {
    return { reason: "conditional", message: `It holds only when ${edge.evidence?.file} is read.` };
  }
  if (!from.kindIsInferred && verbSpec(edge.type).from?.includes(from.kind) === false) {
    return { reason: "kind", message: `An atom of the kind ${from.kind} cannot declare "${edge.type}".` };
  }
  if (!isMarkdown(path))
    return { reason: "frontmatter", message: "The file has no frontmatter, as it is not Markdown." };
  const namesakes = (symbols.skills.get(foldCase(name.slice(name.indexOf(":") + 1))) ?? []).flatMap(
    ({ file, scope }) => (scope === scopeOf(to.id) ? (file.nodes[0]?.id ?? []) : []),
  );
  const meanings = [...new Set([to.id, ...namesakes])];
  if (meanings.length > 1) {
    return { reason: "ambiguous", message: `"${name}" could mean ${listWords(meanings, "or")}. Declare it by its id.` };
  }
  if (to.status === "deprecated")
    return { reason: "build", message: `The build would warn that ${to.id} is deprecated.` };
  return undefined;
}

/** A declared edge stands in for every inferred one to its target, and a condition would be lost with those. */
function silences(pair: readonly Candidate[]): Obstacle | undefined {
  const other = pair.find(({ edge }) => edge.when)?.edge;
  return (
    other && { reason: "conditional", message: `It would replace a conditional "${verbOf(other)}" to the same atom.` }
  );
}

/** A file's copies are edited with it, so a mark on any of them counts. */
function wouldBeUndone({ from }: Candidate, isGenerated: (path: string) => boolean): Obstacle | undefined {
  const path = [from.file.unit, ...from.file.aliases].map((file) => file.path).find(isGenerated);
  return path
    ? { reason: "generated", message: `${path} is marked as generated. Declare it in its source.` }
    : undefined;
}
