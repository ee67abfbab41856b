import type { Card, Level, Role } from "@skillpress/model/atom";
import type { Kind } from "@skillpress/model/kinds";
import type { Block } from "../lower/block.ts";

export type FieldValue = string | FieldValue[] | { [key: string]: FieldValue };

export interface Field {
  name: string;
  /** As the author typed it, Markdown included. */
  value: FieldValue;
  /** Set when the field is a section of the body, so that `full` has it already. */
  inBody?: true;
}

/** Everything that an atom's projections are made from. It holds no id, so a file projects on its own. */
export interface Projectable {
  role: Role;
  kind: Kind;
  /** A skill's, agent's or command's name; else the title or heading. Never empty. */
  title: string;
  /** For a section, the title of its file. */
  parentTitle?: string;
  /** Relative to the root, with `#anchor` for a section that has one. */
  source: string;
  /** The author's own, on one line. A card file's `subject` stands in for it. */
  description?: string;
  /** Every other declared field, in source order, then inherited ones. */
  fields: Field[];
  /** For a section, the cards that name it. For a card file, those that name no section. */
  cards: Card[];
  /** Verbatim, followed by the link definitions that it uses from elsewhere in the file. */
  body: string;
  /** Counts `body` and a line end, without reading it again. */
  bodyTokens?: () => number;
  /** The blocks of the body. A section's begin with its heading, if it has one. */
  blocks: Block[];
}

export interface Ceilings {
  summary: number;
  core: number;
}

export interface Counted {
  text: string;
  tokens: number;
}

export interface Projections {
  /** The files' exact content, each ending in one line end. */
  text: Record<Level, string>;
  tokens: Record<Level, number>;
  /** The author's description, or else one drawn from the text. On one line, and never empty. */
  description: string;
  /** Whether the summary had to stop inside a sentence. */
  summaryWasCut: boolean;
}
