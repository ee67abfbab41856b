import type { Atom, Contract, Edge } from "@skillpress/model/atom";
import type { Location } from "@skillpress/model/diagnostic";

/** A resolved id, and where it was written. */
export interface Target {
  target: string;
  at: Location;
}

/** An atom with its references resolved. A target that is no atom of this build is in a pack that is not installed. */
export interface LinkedAtom extends Pick<Atom, "id" | "kind" | "role" | "parent" | "status"> {
  at: Location;
  /** Nothing inferred ever causes an error, so kind rules pass over such an atom. */
  kindIsInferred: boolean;
  edges: (Edge & Target)[];
  contract?: Contract<Target>;
  /** Where the author wrote `contract`. Absent when the contract comes only from an agent's `skills`. */
  contractAt?: Location;
}
