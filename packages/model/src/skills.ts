import type { Atom } from "./atom.ts";

/** Gives the id of the skill that an atom is, or is part of. */
export function skillFinder(atoms: readonly Atom[]): (id: string) => string | null {
  const byId = new Map<string, Atom>();
  for (const atom of atoms) byId.set(atom.id, atom);
  return (id) => {
    // A set, so that parents in a damaged manifest cannot loop.
    const lineage = new Set([id]);
    for (const step of lineage) {
      const atom = byId.get(step);
      if (atom?.role === "skill") return step;
      if (atom?.parent) lineage.add(atom.parent);
    }
    return null;
  };
}
