import { groupBy, sum } from "@skillpress/model/collections";
import { compareText, oneLine } from "@skillpress/model/text";
import { byTopic } from "./index-topics.ts";
import type { Row } from "./index-tree.ts";

/** A domain is the author's free text, and must not use up a file's budget alone. */
const MAX_DOMAIN_CHARACTERS = 120;
/** A domain with more skills than this is no help in finding one. */
const MAX_DOMAIN_SKILLS = 40;

/** What one `<cluster>` holds or leads to. */
export interface Group {
  name: string;
  rows: Row[];
}

export function isSkill({ atom }: Row): boolean {
  return atom.role === "skill";
}

export function byDomain(rows: readonly Row[]): Group[] {
  return [...groupBy(rows, ({ atom }) => atom.domain)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([domain, members]) => ({ name: domainLabel(domain), rows: members }));
}

/** By domain, with the skills of a large domain by topic. */
export function bySubject(rows: readonly Row[]): Group[] {
  return byDomain(rows).flatMap((domain) => {
    const skills = domain.rows.filter(isSkill);
    const topics = skills.length > MAX_DOMAIN_SKILLS ? byTopic(skills, ({ entry }) => entry.words.terms) : [];
    if (topics.length < 2) return domain;
    const groups = topics.map(([topic, members]) => ({ name: `${domain.name}: ${topic}`, rows: members }));
    groups.sort((a, b) => compareText(a.name, b.name));
    return [...groups, ...only([domain], (row) => !isSkill(row))];
  });
}

export function only(groups: readonly Group[], keep: (row: Row) => boolean): Group[] {
  return groups.map(({ name, rows }) => ({ name, rows: rows.filter(keep) })).filter(({ rows }) => rows.length > 0);
}

/** Cuts each group into even runs of at most `maxRows`. */
export function cut(groups: readonly Group[], maxRows: number): Group[] {
  return groups.flatMap(({ name, rows }) => {
    const count = Math.ceil(rows.length / maxRows);
    const start = (run: number): number => Math.ceil((run * rows.length) / count);
    return Array.from({ length: count }, (_, run) => ({ name, rows: rows.slice(start(run), start(run + 1)) }));
  });
}

/** Joins neighbours until there are at most `count` groups, of about even size. */
export function join(groups: readonly Group[], count: number): Group[] {
  if (groups.length <= count) return [...groups];
  const total = sum(groups, ({ rows }) => rows.length);
  let passed = 0;
  const runs = groupBy(groups, ({ rows }) => {
    passed += rows.length;
    return Math.floor((count * (passed - rows.length / 2)) / total);
  });
  return [...runs.values()].map((run) => ({
    name: [...new Set([run[0]?.name, run.at(-1)?.name])].join(" … "),
    rows: run.flatMap(({ rows }) => rows),
  }));
}

function domainLabel(domain: string): string {
  const label = oneLine(domain);
  return label.length > MAX_DOMAIN_CHARACTERS ? `${[...label].slice(0, MAX_DOMAIN_CHARACTERS).join("")}…` : label;
}
