interface Visit<Node> {
  node: Node;
  order: number;
  /** The earliest open node that this one is known to reach. */
  lowest: number;
  open: boolean;
  unexplored: Iterator<Node>;
}

/**
 * The strongly connected components of everything that `nodes` reach, each one after all that it points at.
 * This is Tarjan's algorithm on an explicit stack.
 */
export function components<Node>(nodes: Iterable<Node>, successors: (node: Node) => Iterable<Node>): Node[][] {
  const found: Node[][] = [];
  const visits = new Map<Node, Visit<Node>>();
  const path: Visit<Node>[] = [];
  const open: Visit<Node>[] = [];
  const enter = (node: Node): void => {
    const order = visits.size;
    const visit = { node, order, lowest: order, open: true, unexplored: successors(node)[Symbol.iterator]() };
    visits.set(node, visit);
    path.push(visit);
    open.push(visit);
  };

  for (const start of nodes) {
    if (!visits.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = visit.unexplored.next();
      if (!next.done) {
        const seen = visits.get(next.value);
        if (!seen) enter(next.value);
        else if (seen.open) visit.lowest = Math.min(visit.lowest, seen.order);
        continue;
      }
      path.pop();
      const caller = path.at(-1);
      if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
      if (visit.lowest < visit.order) continue;
      const members = open.splice(open.lastIndexOf(visit));
      for (const member of members) member.open = false;
      found.push(members.map(({ node }) => node));
    }
  }
  return found;
}
