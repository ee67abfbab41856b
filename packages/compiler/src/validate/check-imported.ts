import { diagnostic, type Location } from "@skillpress/model/diagnostic";
import { scopeOf } from "@skillpress/model/ids";
import { isInstalledPath } from "@skillpress/model/installed";
import type { LinkedAtom } from "../link/linked-atom.ts";
import type { Fault } from "./fault.ts";
import { needGraph, placeOf, type Step, type Vertex } from "./need-graph.ts";

/** How the repo comes to need something: `first` is its own line, and `last` the step that arrives. */
interface Route {
  first: Step;
  last: Step;
}

/**
 * Keeps the faults that are the repo's to mend, each at a line of its own, and adds what its installed needs lack.
 * A fault between installed atoms counts only where one of the repo's atoms loads them.
 */
export function ownFaults(
  faults: readonly Fault[],
  atoms: ReadonlyMap<string, LinkedAtom>,
  hasScope: (scope: string) => boolean,
): Fault[] {
  const routes = routesOut(needGraph(atoms));
  const kept = faults.flatMap((fault): Fault[] => {
    const { rule, file, related } = fault.diagnostic;
    if (!isInstalledPath(file)) return [fault];
    const own = fault.ids.map((id) => atoms.get(id)).find(isOwn);
    if (own) return [movedTo(related?.find((place) => !isInstalledPath(place.file)) ?? own.at, fault)];
    const route = fault.ids.map((id) => routes.get(id)).find(Boolean);
    return route && (rule === "graph/cycle" || rule.startsWith("contract/"))
      ? [movedTo(placeOf(route.first), fault)]
      : [];
  });
  const gaps = [...routes.values()].filter(({ first, last }) => last !== first && !last.to.atom);
  return [...kept, ...gaps.map((route) => gap(route, hasScope))];
}

function isOwn(atom: LinkedAtom | undefined): boolean {
  return atom !== undefined && !isInstalledPath(atom.at.file);
}

/** By the id of each atom outside the repo that it needs. */
function routesOut(vertices: readonly Vertex[]): Map<string, Route> {
  const routes = new Map<string, Route>();
  const follow = ({ needs }: Vertex, first?: Step): void => {
    for (const last of needs) {
      if (!isOwn(last.to.atom) && !routes.has(last.target)) routes.set(last.target, { first: first ?? last, last });
    }
  };
  for (const vertex of vertices) if (isOwn(vertex.atom)) follow(vertex);
  for (const { first, last } of routes.values()) follow(last.to, first);
  return routes;
}

function movedTo(at: Location, { diagnostic: found, ids }: Fault): Fault {
  const { file, line, column, severity, related = [] } = found;
  const origin = { file, line, column, message: "an installed pack declares its part here" };
  return {
    diagnostic: diagnostic(severity, at, { ...found, related: [origin, ...related.filter((place) => place !== at)] }),
    ids,
  };
}

function gap({ first, last }: Route, hasScope: (scope: string) => boolean): Fault {
  const scope = scopeOf(last.target);
  const chain = `${first.from.id} loads ${last.from.id}, which needs "${last.target}"`;
  const found = hasScope(scope)
    ? diagnostic("error", placeOf(first), {
        rule: "graph/unresolved-id",
        message: `${chain}, and no atom has that id.`,
        hint: `Install versions of ${scopeOf(last.from.id)} and ${scope} that go together.`,
      })
    : diagnostic("warning", placeOf(first), {
        rule: "graph/pack-not-installed",
        message: `${chain} from the pack ${scope}, which is not installed.`,
        hint: `Run \`skillpress install ${scope}\`.`,
      });
  return { diagnostic: found, ids: [last.from.id] };
}
