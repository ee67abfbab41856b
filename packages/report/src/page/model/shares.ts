import type { Role } from "@skillpress/model/atom";
import { groupBy, sum } from "@skillpress/model/collections";
import type { ReportAtom } from "../../html/data.ts";
import { excess } from "./budgets.ts";
import type { Report } from "./report.ts";
import { atomHref, href } from "./route.ts";

/** A part of the corpus's `full` tokens. */
export interface Share {
  name: string;
  role: Role | "cluster";
  href: string;
  tokens: number;
  /** Over its budget. */
  excess: number;
  atom?: ReportAtom;
  /** Largest first. */
  parts: () => Share[];
}

function largestFirst(shares: Share[]): Share[] {
  return shares.sort((a, b) => b.tokens - a.tokens);
}

export function clusterShares(report: Report): Share[] {
  const tops = report.atoms.filter(({ parent }) => !report.byId.has(parent ?? ""));
  const clusters = [...groupBy(tops, ({ domain }) => domain)].map(([name, atoms]): Share => {
    const members = largestFirst(atoms.map((atom) => atomShare(report, atom)));
    const tokens = sum(members, (member) => member.tokens);
    return { name, role: "cluster", href: href("tokens", { cluster: name }), tokens, excess: 0, parts: () => members };
  });
  return largestFirst(clusters);
}

/** A skill's share takes in its documents. Sections add nothing, since their text is their file's. */
export function atomShare(report: Report, atom: ReportAtom): Share {
  const parts = report.parts.get(atom.id) ?? [];
  const tokensOf = (sections: boolean): number =>
    sum(parts, ({ role, tokens }) => ((role === "section") === sections ? tokens.full : 0));
  const own = { role: atom.role, href: atomHref(atom.id), excess: excess(report, atom), parts: () => [] };
  const whole = { ...own, name: atom.name, atom, tokens: atom.tokens.full + tokensOf(false) };
  if (parts.length === 0) return whole;

  const file = atom.source.path.split("/").at(-1) ?? "";
  const name = tokensOf(true) > 0 ? `${file}, outside its sections` : file;
  const rest = { ...own, name, tokens: atom.tokens.full - tokensOf(true) };
  return {
    ...whole,
    href: href("tokens", { id: atom.id }),
    parts: () => largestFirst([...parts.map((part) => atomShare(report, part)), ...(rest.tokens > 0 ? [rest] : [])]),
  };
}
