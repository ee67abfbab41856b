import type { Atom } from "./atom.ts";

export type Composable = Pick<Atom, "id" | "kind" | "parent" | "edges" | "contract">;

/** One step of a closure: something that must load whenever an atom does. */
export interface Need {
  target: string;
  via: "requires" | "must-include" | "member" | "part-of" | "condition";
  /** The `key:value` under which a conditional need holds. */
  when?: string;
}

/**
 * The direct needs of an atom, conditional ones included. The compiler's proof and the runtime's closure both
 * follow this one definition. A section of a document needs the document's skill, not the whole document.
 */
export function needsOf(atom: Composable, lookup: (id: string) => Pick<Atom, "role" | "parent"> | undefined): Need[] {
  const needs: Need[] = [];
  if (atom.parent) {
    const parent = lookup(atom.parent);
    const owner = parent?.role === "document" ? parent.parent : atom.parent;
    if (owner) needs.push({ target: owner, via: "part-of" });
  }
  for (const { type, target } of declaredEdges(atom)) {
    if (type === "requires") needs.push({ target, via: "requires" });
    else if (type === "includes" && atom.kind === "collection") needs.push({ target, via: "member" });
  }
  for (const target of atom.contract?.["must-include"] ?? []) needs.push({ target, via: "must-include" });
  for (const { when, include } of atom.contract?.["conditionally-required"] ?? []) {
    for (const target of include) needs.push({ target, via: "condition", when });
  }
  return needs;
}

/** Something that must never load together with an atom. */
export interface Exclusion {
  target: string;
  via: "must-avoid" | "conflicts" | "contradicts";
}

export function exclusionsOf(atom: Composable): Exclusion[] {
  const exclusions: Exclusion[] = [];
  for (const target of atom.contract?.["must-avoid"] ?? []) exclusions.push({ target, via: "must-avoid" });
  for (const { type, target } of declaredEdges(atom)) {
    if (type === "conflicts" || type === "contradicts") exclusions.push({ target, via: type });
  }
  return exclusions;
}

/** An inferred edge is only a reading of prose, so it never binds. */
function declaredEdges({ edges }: Composable): Composable["edges"] {
  return edges.filter(({ inferred }) => !inferred);
}
