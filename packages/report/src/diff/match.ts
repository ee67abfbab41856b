import type { Atom } from "@skillpress/model/atom";
import { append, groupBy } from "@skillpress/model/collections";

export function isHosted({ role }: Atom): boolean {
  return role === "skill" || role === "agent" || role === "command";
}

export function cardAnchors({ role, cards = [] }: Atom): string[] {
  return role === "section" ? cards.map(({ anchor }) => anchor) : [];
}

/** What makes its id one that others may rely on, so that adding or removing it is more than an edit. */
export function countsAs(atom: Atom): string | undefined {
  if (isHosted(atom)) return atom.role;
  if (cardAnchors(atom).length > 0) return "card anchor";
  return atom.explicit_id ? "explicit id" : undefined;
}

export function isPublic(atom: Atom): boolean {
  return countsAs(atom) !== undefined;
}

/** Each old atom's successor: by id, or else, where the id is no promise, by its text or its place in its file. */
export function matchAtoms(old: readonly Atom[], next: readonly Atom[]): Map<Atom, Atom> {
  const byId = new Map(next.map((atom) => [atom.id, atom]));
  const pairs = new Map<Atom, Atom>();
  /** For both atoms of a pair, the new id. */
  const matched = new Map<Atom, string>();
  const pair = (before: Atom, after: Atom | undefined): void => {
    if (!after) return;
    pairs.set(before, after);
    matched.set(before, after.id).set(after, after.id);
  };
  const isLoose = (atom: Atom): boolean => !matched.has(atom) && !isPublic(atom);
  const pairGroups = (group: (atoms: readonly Atom[]) => Map<string, Atom[]>): void => {
    const [befores, afters] = [group(old), group(next)];
    for (const [key, atoms] of befores) {
      const successors = afters.get(key);
      if (successors?.length !== atoms.length) continue;
      for (const [place, atom] of atoms.entries()) pair(atom, successors[place]);
    }
  };

  for (const atom of old) pair(atom, byId.get(atom.id));
  pairGroups((atoms) => groupBy(atoms.filter(isLoose), ({ role, content_hash }) => role + content_hash));
  pairGroups((atoms) => {
    const gaps = new Map<string, Atom[]>();
    const sections = atoms.filter(({ role }) => role === "section");
    for (const [path, inFile] of groupBy(sections, ({ source }) => source.path)) {
      let above = "";
      for (const atom of inFile.sort((a, b) => a.source.lines[0] - b.source.lines[0])) {
        if (isLoose(atom)) append(gaps, `${path}\n${above}`, atom);
        else above = matched.get(atom) ?? above;
      }
    }
    return gaps;
  });
  return pairs;
}
