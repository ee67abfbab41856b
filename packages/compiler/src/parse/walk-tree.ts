import type { Nodes, Parents } from "mdast";

/** Visits nodes in document order, without recursion. Returning false passes over a node's children. */
export function walkTree(root: Nodes, visit: (node: Nodes) => boolean | undefined): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const children = visit(node) === false ? undefined : childrenOf(node);
    if (children) for (let index = children.length - 1; index >= 0; index--) pending.push(children[index] as Nodes);
  }
}

/** Nothing for a leaf. Asking with `in` is much slower, since nodes come in many shapes. */
export function childrenOf(node: Nodes): Nodes[] | undefined {
  return (node as Partial<Parents>).children;
}

export function firstLine(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

/** The parsers differ on whether a node takes in the line end after it. */
export function lastLine(node: Nodes): number {
  const { position } = node;
  if (!position) return 1;
  const { line, column } = position.end;
  return column === 1 && line > position.start.line ? line - 1 : line;
}
