import { groupBy } from "@skillpress/model/collections";
import { formatNumber, listWords, oneLine, plural, truncate } from "@skillpress/model/text";
import { describeArc } from "../graph/arcs.ts";
import type { AtomChange, FieldChange } from "./atoms.ts";
import { BUMPS, type Bump } from "./bump.ts";
import type { Diff } from "./diff.ts";

export type Verb = "added" | "removed" | "changed";

export interface Row {
  verb: Verb;
  subject: string;
  detail: string;
  bump: Bump;
  /** The change in the full projection. */
  tokens?: number;
}

/** A diff as a reviewer reads it, ready for any format. */
export interface Digest {
  title: string;
  verdict: string;
  totals: { label: string; old: number; new: number }[];
  lists: { title: string; rows: Row[] }[];
  notes: string[];
}

const VERBS = ["removed", "added", "changed"] as const;
const MAX_VALUE = 60;

export function digest(diff: Diff): Digest {
  const { old, new: next, edges } = diff;
  const links = (["added", "removed"] as const).flatMap((verb) => {
    const count = edges[verb].filter(({ inferred }) => inferred).length;
    return count > 0 ? `${plural(count, "link")} ${verb}` : [];
  });
  const lists = [
    { title: "Removed, but still required", rows: lostRows(diff) },
    { title: "Atoms", rows: atomRows(diff) },
    { title: "Declared edges", rows: edgeRows(diff) },
    { title: "Scripts and assets", rows: diff.files.map(fileRow) },
    { title: "Dependencies", rows: diff.dependencies.map(valueRow) },
    { title: "Pack", rows: diff.metadata.map(valueRow) },
  ];
  return {
    title: `${old.name} ${old.version} → ${next.name === old.name ? "" : `${next.name} `}${next.version}`,
    verdict: verdictOf(diff),
    totals: [
      { label: "Atoms", old: old.atoms, new: next.atoms },
      { label: "Tokens in full", old: old.tokens, new: next.tokens },
      { label: "Index tokens", old: old.index_tokens, new: next.index_tokens },
    ],
    lists: lists
      .filter(({ rows }) => rows.length > 0)
      .map(({ title, rows }) => ({ title, rows: rows.sort(weightiestFirst) })),
    notes: [...(links.length > 0 ? [`Between atoms: ${listWords(links, "and")}.`] : []), ...diff.warnings],
  };
}

export function signed(amount: number): string {
  return `${amount > 0 ? "+" : amount < 0 ? "-" : ""}${formatNumber(Math.abs(amount))}`;
}

function verdictOf({ bump, reasons, version, old, new: next }: Diff): string {
  if (bump === "none")
    return version.sufficient ? "No changes." : `No changes, but ${next.version} is before ${old.version}.`;
  const outcome = version.sufficient ? "is enough" : `is too little: use ${version.minimum} or later`;
  return `A ${bump} change: ${listWords(reasons, "and")}. Version ${next.version} ${outcome}.`;
}

function weightiestFirst(a: Row, b: Row): number {
  return BUMPS.indexOf(b.bump) - BUMPS.indexOf(a.bump) || Math.abs(b.tokens ?? 0) - Math.abs(a.tokens ?? 0);
}

/** A section is told in its file's row, unless it weighs on the version in a way that the file does not. */
function atomRows({ atoms }: Diff): Row[] {
  const all = VERBS.flatMap((verb) => atoms[verb].map((atom) => ({ verb, atom })));
  const listed = new Map(all.map((item) => [item.atom.id, item]));
  const isFolded = ({ atom }: (typeof all)[number]): boolean => {
    const file = atom.role === "section" ? listed.get(atom.parent ?? "") : undefined;
    return file !== undefined && (atom.bump === "patch" || (file.verb !== "changed" && file.atom.bump === atom.bump));
  };
  const parts = groupBy(all.filter(isFolded), ({ atom }) => atom.parent);
  return all
    .filter((item) => !isFolded(item))
    .map(({ verb, atom }) => {
      const sections = groupBy(parts.get(atom.id) ?? [], (part) => (part.atom.old_id ? "renamed" : part.verb));
      const counts = [...sections].map(([what, { length }]) => `${plural(length, "section")} ${what}`);
      const what = [...describeAtom(atom), ...(verb === "changed" ? counts : [])].join(", ");
      const detail = what ? `${atom.role}: ${what}` : atom.role;
      return { verb, subject: atom.id, detail, bump: atom.bump, tokens: atom.token_delta.full };
    });
}

function describeAtom({ old_id, changes }: AtomChange): string[] {
  const describe = ({ field, old = "", new: next = "" }: FieldChange): string =>
    old && field !== "description" ? `${field} ${fromTo([old, next])}` : field;
  return [
    ...(old_id ? [`was ${old_id}`] : []),
    ...changes.filter(({ field }) => !(old_id && field === "path")).map(describe),
  ];
}

function lostRows({ still_required, atoms }: Diff): Row[] {
  const bumps = new Map(atoms.removed.map(({ id, bump }) => [id, bump]));
  return still_required.map(({ target, evidence: { file, line, text } }) => {
    return { verb: "removed", subject: target, detail: `${file}:${line}: ${text}`, bump: bumps.get(target) ?? "patch" };
  });
}

function edgeRows({ edges }: Diff): Row[] {
  return (["removed", "added"] as const).flatMap((verb) =>
    edges[verb]
      .filter(({ inferred }) => !inferred)
      .map((edge) => ({ verb, subject: edge.source, detail: `${describeArc(edge)} ${edge.target}`, bump: edge.bump })),
  );
}

function fileRow({ path, change }: Diff["files"][number]): Row {
  const isMode = change === "mode";
  return { verb: isMode ? "changed" : change, subject: path, detail: isMode ? "executable bit" : "", bump: "patch" };
}

function valueRow({ name, old, new: next }: Diff["metadata"][number]): Row {
  const verb = old === null ? "added" : next === null ? "removed" : "changed";
  const detail = fromTo([old, next].filter((value) => value !== null));
  return { verb, subject: name, detail, bump: "patch" };
}

function fromTo(values: string[]): string {
  return values.map((value) => truncate(oneLine(value), MAX_VALUE)).join(" → ");
}
