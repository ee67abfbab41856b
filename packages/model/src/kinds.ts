import { once } from "./collections.ts";

interface KindSpec {
  layer: "data" | "behaviour" | "composition" | "style" | "meta";
  /** The fields that make the summary, joined by an arrow. Without them the description does. */
  summary: readonly string[];
  /** Fields that an atom of this kind should have. An inner list means "any one of these". */
  required: readonly (string | readonly string[])[];
  /** Further fields that the kind defines. */
  optional?: readonly string[];
  /** Whether the kind may carry a composition contract. */
  contract?: true;
}

/** The 28 kinds of the Prime v1 protocol. Validation, projection and the docs all read this table. */
export const KINDS = {
  fact: { layer: "data", summary: ["statement"], required: ["statement", "confidence"] },
  term: { layer: "data", summary: ["definition"], required: ["definition"] },
  value: { layer: "data", summary: ["value"], required: ["value"], optional: ["unit"] },
  category: { layer: "data", summary: ["category"], required: ["category"], optional: ["parent"] },
  example: { layer: "data", summary: ["shows"], required: ["shows"], optional: ["illustrates"] },
  "counter-example": { layer: "data", summary: ["fails"], required: ["fails", "why"] },
  source: { layer: "data", summary: ["title"], required: ["title", ["url", "doi"]] },
  metric: { layer: "data", summary: ["name"], required: ["name"], optional: ["threshold"] },
  step: { layer: "behaviour", summary: ["action"], required: ["action"] },
  check: { layer: "behaviour", summary: ["check"], required: ["check"] },
  transform: { layer: "behaviour", summary: ["input", "output"], required: ["input", "output"] },
  tool: { layer: "behaviour", summary: ["signature"], required: ["signature"] },
  method: { layer: "behaviour", summary: ["goal"], required: ["steps"], optional: ["goal"], contract: true },
  rule: { layer: "composition", summary: ["claim"], required: ["claim", "severity"], optional: ["applies-to"] },
  taxonomy: { layer: "composition", summary: ["axis"], required: ["axis", "buckets"] },
  pattern: { layer: "composition", summary: ["problem"], required: ["problem", "solution"] },
  "anti-pattern": { layer: "composition", summary: ["shape"], required: ["shape", "fails-because"] },
  type: { layer: "composition", summary: [], required: ["fields"] },
  constraint: { layer: "composition", summary: ["limit"], required: ["limit", "applies-to"] },
  persona: { layer: "style", summary: ["posture"], required: ["posture"], optional: ["voice"], contract: true },
  voice: { layer: "style", summary: ["register"], required: ["register"] },
  template: { layer: "style", summary: [], required: ["template"] },
  provocation: { layer: "style", summary: ["prompt"], required: ["prompt"] },
  collection: { layer: "meta", summary: [], required: ["members"] },
  scope: { layer: "meta", summary: ["focus"], required: ["focus", "members"], contract: true },
  tradeoff: { layer: "meta", summary: ["tension"], required: ["tension"] },
  principle: { layer: "meta", summary: ["statement"], required: ["statement"] },
  feedback: { layer: "meta", summary: ["observation"], required: ["observation"] },
} as const satisfies Record<string, KindSpec>;

export type Kind = keyof typeof KINDS;

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export function isKind(name: string): name is Kind {
  return Object.hasOwn(KINDS, name);
}

export function kindSpec(kind: Kind): KindSpec {
  return KINDS[kind];
}

/** Every field that a kind defines, summary fields first. These are its key fields in `core`. */
export const kindFields = once((kind: Kind): readonly string[] => {
  const { summary, required, optional = [] } = kindSpec(kind);
  return [...new Set([...summary, ...required.flat(), ...optional])];
});
