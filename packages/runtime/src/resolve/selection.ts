import type { Atom, Level } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";
import type { Need } from "@skillpress/model/needs";
import type { Absence } from "../library/absence.ts";
import type { Clash, Graph } from "./graph.ts";
import { cost, type Load } from "./loads.ts";
import { postorder, reversed } from "./order.ts";

export const NO_ROOM = "does not fit the budget";

const BROUGHT: Record<Need["via"], string> = {
  requires: "required by",
  "must-include": "in the contract of",
  condition: "in the contract of",
  member: "a member of",
  "part-of": "the context of",
};

const CLASHES: Record<Clash["via"], string> = {
  "must-avoid": "must avoid",
  conflicts: "conflicts with",
  contradicts: "contradicts",
};

/** A set of loads that is closed and free of conflicts after every step. */
export class Selection {
  readonly graph: Graph;
  budget: number;
  readonly loads = new Map<string, Load>();
  /** Why each atom that was considered is left out. */
  readonly excluded = new Map<string, string>();
  readonly warnings: string[] = [];
  /** The level of atoms that were not asked for. */
  readonly support: Level;
  readonly holds: (need: Need) => boolean;

  constructor(graph: Graph, budget: number, support: Level, holds: (need: Need) => boolean) {
    this.graph = graph;
    this.budget = budget;
    this.support = support;
    this.holds = holds;
  }

  needs(atom: Atom): Need[] {
    return this.graph.needs(atom).filter(this.holds);
  }

  /** Whether this atom is pinned, by itself or within its file. */
  isPinned({ id, role, parent }: Atom): boolean {
    const file = role === "section" && parent ? this.loads.get(parent) : undefined;
    return Boolean(this.loads.get(id)?.pinned || (file?.pinned && file.level === "full"));
  }

  /** The seeds and all that they need beyond what is loaded, or why they cannot load. Changes nothing. */
  closure(seeds: readonly Load[]): Load[] | SkillpressError {
    const added = new Map(seeds.map((seed) => [seed.atom.id, seed]));
    for (const { atom, distance } of added.values()) {
      for (const { target, via, when } of this.needs(atom)) {
        if (added.has(target) || this.loads.has(target)) continue;
        const needed = this.graph.atom(target);
        if (!needed) return missing(atom.id, target, this.graph.absence(target));
        const reason = `${BROUGHT[via]} ${atom.id}${when ? `, when ${when}` : ""}`;
        added.set(target, { atom: needed, level: this.support, reason, distance: distance + 1, by: atom.id });
      }
    }
    return this.#conflict(seeds, added) ?? [...added.values()];
  }

  add(loads: readonly Load[]): void {
    for (const load of loads) this.loads.set(load.atom.id, load);
  }

  /** Adds an optional atom with its whole closure, or records why not. Nothing is lowered to make room. */
  offer(seed: Load, limit = this.budget): boolean {
    const closure = this.closure([seed]);
    if (closure instanceof SkillpressError) return this.refuse(seed.atom, closure);
    if (Number.isFinite(limit)) {
      const others = [...this.loads.values()].filter(({ atom }) => atom !== seed.atom);
      if (cost([...others, ...closure]) > Math.min(limit, this.budget)) {
        this.excluded.set(seed.atom.id, NO_ROOM);
        return false;
      }
    }
    this.add(closure);
    return true;
  }

  refuse({ id }: Atom, { code, message }: SkillpressError): false {
    this.excluded.set(id, message);
    if (code === "missing-dependency") this.warnings.push(`${id} is left out: ${message}`);
    return false;
  }

  #conflict(seeds: readonly Load[], added: Map<string, Load>): SkillpressError | undefined {
    const find = (id: string): Load | undefined => added.get(id) ?? this.loads.get(id);
    for (const id of added.keys()) {
      for (const clash of this.graph.clashes(id)) {
        if (!find(clash.from) || !find(clash.target)) continue;
        if (clash.via !== "contradicts" || this.#oneSeedNeedsBoth(seeds, clash)) return conflict(clash, find);
      }
    }
    return undefined;
  }

  /** Opposing claims may stand side by side, but not inside one closure. */
  #oneSeedNeedsBoth(seeds: readonly Load[], { from, target }: Clash): boolean {
    const ids = seeds.map(({ atom }) => atom.id);
    const next = (id: string): string[] => {
      const atom = this.graph.atom(id);
      return atom ? this.needs(atom).map((need) => need.target) : [];
    };
    const neededBy = reversed(postorder(ids, next), next);
    const [one, other] = [new Set(postorder([from], neededBy)), new Set(postorder([target], neededBy))];
    return ids.some((id) => one.has(id) && other.has(id));
  }
}

function missing(id: string, target: string, { cause, hint }: Absence): SkillpressError {
  return new SkillpressError("missing-dependency", `${id} needs ${target}, but ${cause}.`, {
    hint: `${hint} \`skillpress show\` prints an atom without what it needs.`,
    details: { id, missing: target },
  });
}

function conflict({ from, via, target }: Clash, find: (id: string) => Load | undefined): SkillpressError {
  const named = (id: string): string => {
    let origin = id;
    for (let by = find(id)?.by; by; by = find(by)?.by) origin = by;
    return origin === id ? id : `${id} (needed by ${origin})`;
  };
  return new SkillpressError("conflict", `${named(from)} ${CLASHES[via]} ${named(target)}.`, {
    hint: "They never load together. Ask for one of them, or change the intent that brings both.",
    details: { ids: [from, target] },
  });
}
