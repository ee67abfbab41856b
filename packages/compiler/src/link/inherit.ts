import { VERB_NAMES } from "@skillpress/model/verbs";
import type { Declaration, Inheritance } from "../lower/unit.ts";
import type { LinkedAtom } from "./linked-atom.ts";

/** What inheritance reads and changes of an atom, the repo's own or an installed one. */
export interface Heir extends Pick<LinkedAtom, "edges" | "contract"> {
  draft: { declared: Declaration };
}

/** These say what an atom is, or are edges, rather than describe it. */
const NOT_INHERITED = new Set<string>([
  ...VERB_NAMES,
  "id",
  "name",
  "title",
  "version",
  "status",
  "quality",
  "draft",
  "metadata",
]);

/**
 * Applies `extends`: an atom gains the fields, description, tags, domain and contract that it does not set, from its
 * parents in the order written. Returns what each atom's projections must add. A cycle inherits nothing around itself.
 */
export function inherit(nodes: readonly Heir[], find: (id: string) => Heir | undefined): Map<Heir, Inheritance> {
  const parentsOf = (node: Heir): Heir[] =>
    node.edges.flatMap(({ type, target }) => (type === "extends" && find(target)) || []);
  const gains = new Map<Heir, Inheritance>();
  const entered = new Set<Heir>();
  const finished = new Set<Heir>();
  const pending = nodes.filter((node) => node.edges.length > 0 && parentsOf(node).length > 0);
  for (let node = pending.at(-1); node; node = pending.at(-1)) {
    if (!entered.has(node)) {
      entered.add(node);
      pending.push(...parentsOf(node).filter((parent) => !entered.has(parent)));
      continue;
    }
    pending.pop();
    if (finished.has(node)) continue;
    const parents = parentsOf(node).filter((parent) => finished.has(parent));
    if (parents.length > 0) gains.set(node, inheritFrom(node, parents, gains));
    finished.add(node);
  }
  return gains;
}

function inheritFrom(node: Heir, parents: readonly Heir[], gains: ReadonlyMap<Heir, Inheritance>): Inheritance {
  const declared = { ...node.draft.declared };
  const gain: Inheritance = { fields: [] };
  const isSet = new Set(declared.fields.map(({ name }) => name));
  for (const parent of parents) {
    const theirs = parent.draft.declared;
    for (const { name, value } of [...theirs.fields, ...(gains.get(parent)?.fields ?? [])]) {
      if (!isSet.has(name) && !NOT_INHERITED.has(name)) gain.fields.push({ name, value });
      isSet.add(name);
    }
    declared.description ??= theirs.description;
    declared.domain ??= theirs.domain;
    if (declared.tags.length === 0) declared.tags = theirs.tags;
    node.contract ??= parent.contract;
  }
  node.draft = { ...node.draft, declared };
  return { ...gain, description: declared.description };
}
