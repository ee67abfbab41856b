import type { Atom } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import type { ResolvedPassage } from "../passages/excerpts.ts";
import { cost, isWhole, type Load } from "./loads.ts";
import type { Selection } from "./selection.ts";

/** What a loaded line says to use or read, by an inferred `requires`. */
export interface Requirement extends Load {
  /** It holds only in a case that the reader must judge, so it is listed and never loaded. */
  isConditional: boolean;
}

/** One step only, and only for lines that are in the text. */
export function findRequirements(selection: Selection, passages: readonly ResolvedPassage[]): Requirement[] {
  const { graph, loads, support } = selection;
  const asked = [...loads.values()].filter(
    ({ atom, level, distance, pinned }) => distance === 0 && !pinned && isWhole(atom, level),
  );
  const texts = [
    ...asked.map(({ atom }) => ({ atom, lines: atom.source.lines })),
    ...passages.map(({ atom, lines }) => ({ atom: graph.atom(atom) as Atom, lines })),
  ];
  const found = texts.flatMap(({ atom, lines }) =>
    atom.edges.flatMap(({ type, target, inferred, when, evidence }): Requirement[] => {
      const required = type === "requires" && inferred ? graph.atom(target) : undefined;
      // A skill also shows the edges of its references. An installed pack's paths have its folder in front.
      const isSaid =
        !evidence ||
        (atom.source.path.endsWith(evidence.file) && lines[0] <= evidence.line && evidence.line <= lines[1]);
      if (!required || !isSaid) return [];
      const reason = `${atom.id} says to ${required.role === "document" ? "read" : "use"} it`;
      return [{ atom: required, level: support, reason, distance: 1, by: atom.id, isConditional: when !== undefined }];
    }),
  );
  return uniqueBy(found, ({ atom }) => atom);
}

/** Loads each that fits `room`, which is what the text has left. A reference that is to be read loads whole or not at all. */
export function addRequirements(selection: Selection, requirements: readonly Requirement[], room: number): void {
  const limit = cost([...selection.loads.values()]) + room;
  for (const { isConditional, ...load } of requirements) {
    if (isConditional || selection.loads.has(load.atom.id)) continue;
    selection.offer(load.atom.role === "document" && load.level === "core" ? { ...load, level: "full" } : load, limit);
  }
}
