import { firstLine, lastLine, walkTree } from "@skillpress/compiler/markdown";
import type { LineRange } from "@skillpress/model/atom";
import { type Document, onLines } from "./document.ts";

/** A link or footnote definition, by offsets, since it may lie in a list or a quote. */
export interface Definition {
  label: string;
  line: number;
  lines: LineRange;
  start: number;
  end: number;
}

/** A definition holds only in its own file, so text that parts from one needs a copy of it. */
export class Definitions {
  readonly all: Definition[] = [];
  /** The first of a label is the one that counts. */
  readonly #byLabel = new Map<string, Definition>();

  constructor(readonly skill: Document) {
    walkTree(skill.tree, (node) => {
      if (node.type === "definition" || node.type === "footnoteDefinition") {
        const label = (node.type === "definition" ? "" : "^") + node.identifier.toLowerCase();
        const [line, start, end] = [firstLine(node), node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
        const definition: Definition = { label, line, lines: [line, lastLine(node)], start, end };
        this.all.push(definition);
        if (!this.#byLabel.has(label)) this.#byLabel.set(label, definition);
      }
      return node.type !== "paragraph" && node.type !== "table";
    });
  }

  /** What the text on these lines uses, itself or through a footnote, and does not define. In source order. */
  missingFrom(ranges: readonly LineRange[]): Definition[] {
    const present = new Set(ranges.flatMap((range) => onLines(this.all, range)));
    const missing = new Set<Definition>();
    const pending = [...ranges];
    for (const range of pending) {
      for (const { label } of onLines(this.skill.definitions.uses, range)) {
        const definition = this.#byLabel.get(label);
        if (!definition || present.has(definition) || missing.has(definition)) continue;
        missing.add(definition);
        pending.push(definition.lines);
      }
    }
    return [...missing].sort((a, b) => a.start - b.start);
  }
}
