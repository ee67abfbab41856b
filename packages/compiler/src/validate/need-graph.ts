import type { Location } from "@skillpress/model/diagnostic";
import { type Composable, type Exclusion, exclusionsOf, type Need, needsOf } from "@skillpress/model/needs";
import type { LinkedAtom, Target } from "../link/linked-atom.ts";

export interface Vertex {
  id: string;
  /** Absent for an id in a pack that is not installed. It can still be both needed and avoided. */
  atom?: LinkedAtom;
  needs: Step[];
  neededBy: Step[];
  bans: Ban[];
}

export interface Step extends Need {
  from: Vertex;
  to: Vertex;
}

export interface Ban extends Exclusion {
  from: Vertex;
  to: Vertex;
}

/** The atoms with their needs and exclusions, as the runtime will see them. */
export function needGraph(atoms: ReadonlyMap<string, LinkedAtom>): Vertex[] {
  const vertices = new Map<string, Vertex>();
  const vertexOf = (id: string): Vertex => {
    const vertex = vertices.get(id) ?? { id, atom: atoms.get(id), needs: [], neededBy: [], bans: [] };
    vertices.set(id, vertex);
    return vertex;
  };
  for (const atom of atoms.values()) {
    const from = vertexOf(atom.id);
    const plain = composable(atom);
    for (const { target, via, when } of needsOf(plain, (id) => atoms.get(id))) {
      const step = { target, via, when, from, to: vertexOf(target) };
      from.needs.push(step);
      step.to.neededBy.push(step);
    }
    from.bans = exclusionsOf(plain).map(({ target, via }) => ({ target, via, from, to: vertexOf(target) }));
  }
  return [...vertices.values()];
}

export function excludesAnything(atom: LinkedAtom): boolean {
  return exclusionsOf(composable(atom)).length > 0;
}

function composable({ id, kind, parent, edges, contract }: LinkedAtom): Composable {
  const ids = (targets: Target[]): string[] => targets.map(({ target }) => target);
  return {
    id,
    kind,
    parent,
    edges,
    contract: contract && {
      "must-include": ids(contract["must-include"]),
      "must-avoid": ids(contract["must-avoid"]),
      "conditionally-required": contract["conditionally-required"].map(({ when, include }) => ({
        when,
        include: ids(include),
      })),
    },
  };
}

/** Where a need or an exclusion was written. */
export function placeOf(link: Step | Ban): Location {
  // Only an atom of this build has links.
  const atom = link.from.atom as LinkedAtom;
  return declarationsOf(atom, link)?.find(({ target }) => target === link.target)?.at ?? atom.at;
}

function declarationsOf({ edges, contract }: LinkedAtom, link: Step | Ban): Target[] | undefined {
  switch (link.via) {
    case "must-include":
    case "must-avoid":
      return contract?.[link.via];
    case "condition":
      return contract?.["conditionally-required"].flatMap(({ when, include }) => (when === link.when ? include : []));
    default:
      return edges.filter(({ type }) => type === (link.via === "member" ? "includes" : link.via));
  }
}
