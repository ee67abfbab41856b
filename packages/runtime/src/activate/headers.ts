import { posix } from "node:path";
import type { Atom } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import { foldCase, scopeOf } from "@skillpress/model/ids";
import type { WrittenTriggers } from "@skillpress/model/triggers";

/** What decides whether one skill loads. */
export interface Header {
  skill: Atom;
  triggers: WrittenTriggers | undefined;
  runtime: boolean;
  /** What an `ondemand` entry requires, besides what the skill itself does. */
  requires: Atom[];
  /** The source file that holds it. */
  path: string;
}

/** A header for each skill and rule, by id. An `ondemand` entry stands in for the header of the skill that it names. */
export function readHeaders(atoms: readonly Atom[], warn: (message: string) => void): Map<string, Header> {
  const skills = atoms.filter(({ role }) => role === "skill");
  const byName = groupBy(skills, ({ name }) => foldCase(name));
  const headers = new Map<string, Header>();
  for (const skill of [...skills, ...atoms.filter((atom) => atom.host_rule)]) {
    const { id, triggers, runtime = false, source } = skill;
    headers.set(id, { skill, triggers, runtime, requires: [], path: source.path });
  }
  for (const { id, ondemand = [], source } of skills) {
    const { path } = source;
    const find = (name: string): Atom | undefined => {
      const named = byName.get(foldCase(name)) ?? [];
      const skill =
        named.find((atom) => atom.source.path.startsWith(`${posix.dirname(path)}/`)) ??
        named.find((atom) => scopeOf(atom.id) === scopeOf(id)) ??
        named[0];
      if (!skill) warn(`${path}: \`ondemand\` names "${name}", which is a draft or is missing, so it is passed over.`);
      return skill;
    };
    for (const { name, triggers, runtime = false, requires = [] } of ondemand) {
      const skill = find(name);
      if (!skill || !triggers) continue;
      headers.set(skill.id, { skill, triggers, runtime, requires: requires.flatMap((peer) => find(peer) ?? []), path });
    }
  }
  return headers;
}
