import type { Kind } from "./kinds.ts";
import type { OnDemandEntry, WrittenTriggers } from "./triggers.ts";
import type { Verb } from "./verbs.ts";

export const LEVELS = ["summary", "core", "full"] as const;
export type Level = (typeof LEVELS)[number];

export const ROLES = ["skill", "agent", "command", "document", "section", "atom"] as const;
export type Role = (typeof ROLES)[number];

export const STATUSES = ["active", "experimental", "deprecated"] as const;
export type Status = (typeof STATUSES)[number];

/** First and last line, both counted from 1. */
export type LineRange = [first: number, last: number];

export interface Edge {
  type: Verb;
  target: string;
  label?: string;
  /** Set when the edge comes from a link or a pass, rather than a declaration. */
  inferred?: true;
  /** The condition under which an inferred edge holds, in the author's words. */
  when?: string;
  /** The text that it was inferred from. The line is one of the file in `sources/`. */
  evidence?: { file: string; line: number; text: string };
}

export interface Contract<Target = string> {
  "must-include": Target[];
  "must-avoid": Target[];
  "conditionally-required": { when: string; include: Target[] }[];
}

/** A routing card: what an agent reads to decide whether to load a section. */
export interface Card {
  anchor: string;
  what: string;
  problem: string;
  use_when: string;
  avoid_when: string;
  expected: string;
}

export const CARD_KEYS = ["anchor", "what", "problem", "use_when", "avoid_when", "expected"] as const;

/** What frontmatter says about when an atom applies. */
export interface Routing {
  /** Set for a rule that a host loads by itself. Its triggers are `always`, `globs`, or none. */
  host_rule?: true;
  triggers?: WrittenTriggers;
  /** The triggers may fire later in a conversation. */
  runtime?: true;
  ondemand?: OnDemandEntry[];
  /** The packages that a card file is about. */
  libraries?: string[];
}

export interface Atom extends Routing {
  id: string;
  /** Set when the author wrote the id, rather than leaving it to follow a path or heading. */
  explicit_id?: true;
  kind: Kind;
  role: Role;
  /** A section's file, or a document's skill. */
  parent?: string;
  /** What a host calls a skill, agent or command; the title of anything else. */
  name: string;
  version: string;
  domain: string;
  description: string;
  tags?: string[];
  /** Absent when active. */
  status?: Status;
  q: number;
  content_hash: string;
  tokens: Record<Level, number>;
  /** Paths relative to the build folder. */
  projection: Record<Level, string>;
  source: { path: string; lines: LineRange; anchor?: string };
  /** The paths of identical copies of a skill, which this one atom stands for. */
  copies?: string[];
  edges: Edge[];
  contract?: Contract;
  cards?: Card[];
}
