import type { Edge } from "./atom.ts";
import { groupBy, uniqueBy } from "./collections.ts";
import { ALTERNATIVE } from "./verbs.ts";

/** An edge or a clause of a contract, with both its ends. */
export interface SourcedEdge extends Omit<Edge, "type"> {
  source: string;
  type: string;
}

/** From the strongest. Any other verb stands before them all. */
const INFERRED_VERBS = ["requires", "relationships", "related", "see-also"];
/** These say no more than that one atom names another. */
const NAVIGATION = ["related", "see-also"];

/** The word that a reader knows an edge by. */
export function verbOf({ type, label }: Pick<SourcedEdge, "type" | "label">): string {
  return label === ALTERNATIVE ? label : type;
}

/** What is declared, then what is inferred from the strongest down, less each inferred edge that another already says. */
export function withoutRepeats<Shown extends SourcedEdge>(edges: readonly Shown[]): Shown[] {
  const rank = ({ inferred, type, when }: Shown): number =>
    inferred ? 2 * (INFERRED_VERBS.indexOf(type) + 2) + (when ? 1 : 0) : 0;
  const ranked = edges.toSorted((a, b) => rank(a) - rank(b));
  const pairs = groupBy(ranked, ({ source, target }) => `${source} ${target}`).values();
  const kept = new Set(
    [...pairs].flatMap((pair) => {
      const firsts = uniqueBy(pair, ({ type, label }) => `${type} ${label}`);
      return firsts.filter(({ type }, place) => place === 0 || !NAVIGATION.includes(type));
    }),
  );
  return ranked.filter((edge) => !edge.inferred || kept.has(edge));
}

/** One sentence gives an edge to its section, its file and its skill. A list of what points at an atom needs only the last. */
export function oncePerSentence<Shown extends SourcedEdge>(
  edges: readonly Shown[],
  parentOf: (id: string) => string | undefined,
): Shown[] {
  const key = (source: string | undefined, { type, target, evidence }: Shown): string =>
    `${source} ${type} ${target} ${evidence?.file}:${evidence?.line}`;
  const all = new Set(edges.map((edge) => key(edge.source, edge)));
  return edges.filter((edge) => {
    const parent = edge.evidence && parentOf(edge.source);
    return !parent || ![parent, parentOf(parent)].some((holder) => all.has(key(holder, edge)));
  });
}
