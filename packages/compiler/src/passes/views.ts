import type { LinkedBuild } from "../emit/linked-build.ts";
import { collectedBy, type Graph } from "../link/graph.ts";
import { type AtomNode, nodeAt, ownNode } from "../link/node.ts";
import type { PassAtom, PassBuild, PassFile, PassGraph } from "../pass.ts";
import type { SourceFile } from "./built-in-pass.ts";

// What a user's pass sees. These are copies, since a watch session uses the originals again.

export function viewOfFile({ path, role, lines, frontmatter, tree }: SourceFile): PassFile {
  return { path, role, text: lines.text, frontmatter: structuredClone(frontmatter?.data ?? {}), tree };
}

export function viewOfGraph(graph: Graph, pass: string): PassGraph {
  const byId = new Map(graph.nodes.map((node) => [node.id, viewOfAtom(node)]));
  return {
    atoms: [...byId.values()],
    collected: structuredClone(collectedBy(graph, pass)),
    atom: (id) => byId.get(id),
    atomAt(path, line) {
      const file = graph.symbols.byPath.get(path);
      return file && byId.get((line === undefined ? ownNode(file) : nodeAt(file, line)).id);
    },
  };
}

export function viewOfBuild({ graph, manifest, read }: LinkedBuild, pass: string): PassBuild {
  let copy: PassBuild["manifest"] | undefined;
  return {
    ...viewOfGraph(graph, pass),
    get manifest() {
      copy ??= structuredClone(manifest);
      return copy;
    },
    read(path) {
      const content = read(path);
      return content === undefined ? undefined : Buffer.from(content);
    },
  };
}

function viewOfAtom({ id, kind, role, parent, edges, draft, file }: AtomNode): PassAtom {
  const { name, declared, lines, anchor } = draft;
  return {
    id,
    kind,
    role,
    parent,
    name,
    description: declared.description,
    source: { path: file.unit.path, lines: [...lines], ...(anchor && { anchor }) },
    edges: edges.map(({ at: _, evidence, ...edge }) => (evidence ? { ...edge, evidence: { ...evidence } } : edge)),
  };
}
