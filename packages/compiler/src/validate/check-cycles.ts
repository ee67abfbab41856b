import { append } from "@skillpress/model/collections";
import { diagnostic } from "@skillpress/model/diagnostic";
import { compareText } from "@skillpress/model/text";
import { VERB_NAMES, type Verb, verbSpec } from "@skillpress/model/verbs";
import type { LinkedAtom, Target } from "../link/linked-atom.ts";
import { components } from "./components.ts";
import type { Fault } from "./fault.ts";

interface Arc extends Target {
  source: string;
}

/** The message has the whole path; only the places are cut short. */
const MAX_RELATED = 20;

/** Reports one cycle for each knot of atoms that reach each other through a verb that allows none. */
export function checkCycles(atoms: readonly LinkedAtom[]): Fault[] {
  return VERB_NAMES.filter((verb) => verbSpec(verb).acyclic).flatMap((verb) => {
    const arcs = new Map<string, Arc[]>();
    for (const { id, edges } of atoms) {
      for (const { type, target, at, inferred } of edges) {
        if (type === verb && !inferred) append(arcs, id, { source: id, target, at });
      }
    }
    return components(arcs.keys(), (id) => arcs.get(id)?.map(({ target }) => target) ?? []).flatMap((ids) => {
      const [first, ...rest] = shortestCycle(ids.sort(compareText), arcs);
      return first ? [cycleFault(verb, first, rest, ids)] : [];
    });
  });
}

/** The shortest way from the first member back to itself. Empty for a lone atom that does not point at itself. */
function shortestCycle(members: string[], arcs: Map<string, Arc[]>): Arc[] {
  const start = members[0] as string;
  const unreached = new Set(members);
  const arrivals = new Map<string, Arc>();
  const queue = [start];
  for (const id of queue) {
    for (const arc of arcs.get(id) ?? []) {
      if (arc.target === start) {
        const cycle = [arc];
        for (let back = arrivals.get(id); back; back = arrivals.get(back.source)) cycle.push(back);
        return cycle.reverse();
      }
      if (!unreached.delete(arc.target)) continue;
      arrivals.set(arc.target, arc);
      queue.push(arc.target);
    }
  }
  return [];
}

function cycleFault(verb: Verb, first: Arc, rest: Arc[], ids: string[]): Fault {
  const path = [first.source, first.target, ...rest.map(({ target }) => target)].join(" -> ");
  const related = rest
    .slice(0, MAX_RELATED)
    .map(({ source, target, at }) => ({ ...at, message: `${source} ${verb} ${target}` }));
  const finding = {
    rule: "graph/cycle",
    message: `"${verb}" forms a cycle: ${path}.`,
    ...(rest.length === 0
      ? { hint: "Remove the edge: it points at its own atom." }
      : { hint: 'Remove one of these edges, or change it to "related".', related }),
  };
  return { diagnostic: diagnostic("error", first.at, finding), ids };
}
