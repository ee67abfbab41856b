import type { Nodes } from "mdast";

/** Visits nodes in document order, without recursion. Returning false passes over a node's children. */
export function walkTree(root: Nodes, visit: (node: Nodes) => boolean | undefined): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node) === false || !("children" in node)) continue;
    for (let index = node.children.length - 1; index >= 0; index--) pending.push(node.children[index] as Nodes);
  }
}

export function firstLine(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

/** The parsers differ on whether a node takes in the line end after it. */
export function lastLine(node: Nodes): number {
  const { line = 1, column = 1 } = node.position?.end ?? {};
  return column === 1 && line > firstLine(node) ? line - 1 : line;
}
