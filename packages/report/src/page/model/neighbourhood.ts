import { groupBy } from "@skillpress/model/collections";
import type { ReportAtom } from "../../html/data.ts";
import { type Link, strongestFirst } from "./links.ts";
import type { Report } from "./report.ts";

const MOST_PER_SIDE = 8;
const MOST_ATOMS = 24;

export interface Neighbourhood {
  ids: string[];
  /** One for each pair of atoms and direction. */
  links: Link[];
  /** Direct neighbours that found no room. */
  hidden: number;
}

/** The atom's direct neighbours, and then whatever those that it needs need in turn. */
export function neighbourhood(report: Report, { id, parent }: ReportAtom): Neighbourhood {
  const holds = (from: string, to: string): Link => ({ from, to, label: "holds", force: "holds" });
  const documents = (report.parts.get(id) ?? []).filter(({ role }) => role !== "section");
  const outgoing = merge([...(report.outgoing.get(id) ?? []), ...documents.map((part) => holds(id, part.id))]);
  const incoming = merge([...(report.incoming.get(id) ?? []), ...(parent ? [holds(parent, id)] : [])]);
  const links = joinMutual(outgoing.slice(0, MOST_PER_SIDE), incoming);
  const ids = new Set([id, ...links.flatMap(({ from, to }) => [from, to])]);

  const needed = new Set(links.filter(({ from, force }) => from === id && force === "needs").map(({ to }) => to));
  for (const from of needed) {
    const needs = merge((report.outgoing.get(from) ?? []).filter(({ to, force }) => force === "needs" && to !== id));
    for (const link of needs.slice(0, Math.min(MOST_PER_SIDE, MOST_ATOMS - ids.size))) {
      links.push(link);
      ids.add(link.to);
      needed.add(link.to);
    }
  }
  const direct = new Set([...outgoing.map(({ to }) => to), ...incoming.map(({ from }) => from)]);
  return { ids: [...ids], links, hidden: [...direct].filter((other) => !ids.has(other)).length };
}

/** Two atoms that say the same of each other share one line. */
function joinMutual(outgoing: Link[], incoming: Link[]): Link[] {
  const answers = (out: Link, back: Link): boolean => out.to === back.from && out.label === back.label;
  return [
    ...outgoing.map((out) => (incoming.some((back) => answers(out, back)) ? { ...out, label: `↔ ${out.label}` } : out)),
    ...incoming.filter((back) => !outgoing.some((out) => answers(out, back))).slice(0, MOST_PER_SIDE),
  ];
}

/** Keeps the strongest link of each pair. */
function merge(links: Link[]): Link[] {
  const between = strongestFirst(links).filter(({ from, to }) => from !== to);
  return [...groupBy(between, ({ from, to }) => `${from} ${to}`).values()].flatMap((pair) => pair.slice(0, 1));
}
