import { append } from "@skillpress/model/collections";

type Next = (id: string) => readonly string[];

/** Everything reached from the starts and not yet seen, each after what it leads to. */
export function postorder(starts: Iterable<string>, next: Next, seen = new Set<string>()): string[] {
  const order: string[] = [];
  const stack: { id: string; rest: Iterator<string> }[] = [];
  const enter = (id: string): void => {
    if (seen.has(id)) return;
    seen.add(id);
    stack.push({ id, rest: next(id).values() });
  };
  for (const start of starts) {
    enter(start);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const step = top.rest.next();
      if (step.done) {
        order.push(top.id);
        stack.pop();
      } else enter(step.value);
    }
  }
  return order;
}

export function reversed(ids: Iterable<string>, next: Next): Next {
  const sources = new Map<string, string[]>();
  for (const id of ids) for (const target of next(id)) append(sources, target, id);
  return (id) => sources.get(id) ?? [];
}

/**
 * Each id after all that it needs. Atoms that need one another stay together (Kosaraju's components),
 * and among them `requires`, which has no cycles, decides.
 */
export function dependenciesFirst(ids: readonly string[], needs: Next, requires: Next): string[] {
  const neededBy = reversed(ids, needs);
  const seen = new Set<string>();
  const groups = postorder(ids, needs)
    .reverse()
    .map((id) => new Set(postorder([id], neededBy, seen)));
  return groups.reverse().flatMap((group) => postorder(group, (id) => requires(id).filter((to) => group.has(to))));
}
