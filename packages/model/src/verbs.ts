import type { Kind } from "./kinds.ts";

interface VerbSpec {
  /** The kinds that may declare the edge. Absent means any. */
  from?: readonly Kind[];
  /** The kinds that it may point at. Absent means any. */
  to?: readonly Kind[] | "same";
  acyclic?: true;
  symmetric?: true;
  effect: string;
}

/** The 14 verbs of the Prime v1 protocol. Validation and the docs both read this table. */
export const VERBS = {
  requires: {
    from: ["method", "pattern", "persona", "rule"],
    acyclic: true,
    effect: "Loading the source loads the target.",
  },
  includes: { from: ["collection", "scope"], effect: "Containment. A collection's members load with it." },
  conflicts: { symmetric: true, effect: "The two never load together." },
  contradicts: { symmetric: true, effect: "Opposing claims: an error in one closure, a warning in a search result." },
  extends: {
    from: ["type", "persona", "method"],
    to: "same",
    acyclic: true,
    effect: "The source inherits the fields that it does not set.",
  },
  specializes: { to: "same", acyclic: true, effect: "The source is a narrower case." },
  "validates-with": {
    from: ["rule", "fact", "pattern"],
    to: ["source", "metric", "check"],
    effect: "The target is evidence for the source.",
  },
  "supplies-to": {
    from: ["tool", "transform", "method"],
    to: ["method", "tool"],
    effect: "The source's output feeds the target.",
  },
  enhances: { effect: "The target is optional, and loads when the budget allows." },
  related: { effect: "Navigation." },
  "see-also": { effect: "Navigation. Links between atoms become these." },
  "derived-from": { effect: "Navigation." },
  compatible: { effect: "Navigation. Cannot stand beside `conflicts`." },
  relationships: { effect: "A labelled edge, written `{label, target}`." },
} as const satisfies Record<string, VerbSpec>;

export type Verb = keyof typeof VERBS;

export const VERB_NAMES = Object.keys(VERBS) as Verb[];

export function isVerb(name: string): name is Verb {
  return Object.hasOwn(VERBS, name);
}

export function verbSpec(verb: Verb): VerbSpec {
  return VERBS[verb];
}

/** The label of a `relationships` edge whose target fits a different case than its source does. */
export const ALTERNATIVE = "alternative";

/** What a suppression comment names to keep a line, or a whole file, from giving inferred edges. It is no rule's id. */
export const INFERRED_EDGES = "graph/inferred-edge";
