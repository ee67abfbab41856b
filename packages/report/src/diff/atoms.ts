import { isDeepStrictEqual } from "node:util";
import { type Atom, LEVELS, type Level, type Role } from "@skillpress/model/atom";
import type { Kind } from "@skillpress/model/kinds";
import type { Bump } from "./bump.ts";
import { cardAnchors, countsAs, isHosted, isPublic } from "./match.ts";
import type { Snapshot } from "./snapshot.ts";

export interface FieldChange {
  field: string;
  old?: string;
  new?: string;
}

export interface AtomChange {
  id: string;
  old_id?: string;
  role: Role;
  kind: Kind;
  path: string;
  parent?: string;
  /** Why adding or removing it is more than an edit. */
  counts_as?: string;
  bump: Bump;
  token_delta: Record<Level, number>;
  changes: FieldChange[];
}

export type AtomChanges = Record<"added" | "removed" | "changed", AtomChange[]>;

const VALUES: Record<string, (atom: Atom) => string> = {
  name: ({ name }) => name,
  description: ({ description }) => description,
  kind: ({ kind }) => kind,
  role: ({ role }) => role,
  status: ({ status }) => status ?? "active",
  domain: ({ domain }) => domain,
  path: ({ source }) => source.path,
};
const STRUCTURES = ["tags", "cards", "triggers", "runtime", "ondemand", "libraries", "copies"] as const;

export function diffAtoms(
  old: Snapshot,
  next: Snapshot,
  pairs: Map<Atom, Atom>,
  versionOnly: ReadonlySet<string>,
): AtomChanges {
  const changed = [...pairs].flatMap(([before, after]): AtomChange[] => {
    const changes = changedFields(before, after);
    const isVersionOnly = versionOnly.has(after.source.path);
    if (before.content_hash !== after.content_hash && !isVersionOnly) changes.unshift({ field: "text" });
    const isReprojected = (level: Level): boolean =>
      old.hashes.get(before.projection[level]) !== next.hashes.get(after.projection[level]);
    if (changes.length === 0 && !isVersionOnly && LEVELS.some(isReprojected)) changes.push({ field: "projections" });
    if (changes.length === 0 && before.id === after.id) return [];
    const bump = losesPromise(before, after) ? "major" : losesPromise(after, before) ? "minor" : "patch";
    return [
      {
        ...entry(after, bump, tokenDelta(before, after)),
        ...(before.id !== after.id && { old_id: before.id }),
        changes,
      },
    ];
  });
  const successors = new Set(pairs.values());
  return {
    added: next.atoms
      .filter((atom) => !successors.has(atom))
      .map((atom) => entry(atom, isPublic(atom) ? "minor" : "patch", tokenDelta(undefined, atom))),
    removed: old.atoms
      .filter((atom) => !pairs.has(atom))
      .map((atom) => entry(atom, isPublic(atom) ? "major" : "patch", tokenDelta(atom, undefined))),
    changed,
  };
}

function changedFields(before: Atom, after: Atom): FieldChange[] {
  return [
    ...Object.entries(VALUES)
      .map(([field, read]) => ({ field, old: read(before), new: read(after) }))
      .filter((change) => change.old !== change.new),
    ...STRUCTURES.filter((field) => !isDeepStrictEqual(before[field], after[field])).map((field) => ({ field })),
  ];
}

/** The id stays, but it is no longer a skill, agent or command, or a card's anchor is gone. */
function losesPromise(before: Atom, after: Atom): boolean {
  const anchors = new Set(cardAnchors(after));
  return (isHosted(before) && before.role !== after.role) || cardAnchors(before).some((anchor) => !anchors.has(anchor));
}

function entry(atom: Atom, bump: Bump, token_delta: Record<Level, number>): AtomChange {
  const { id, role, kind, source, parent } = atom;
  const counts_as = countsAs(atom);
  return {
    id,
    role,
    kind,
    path: source.path,
    ...(parent && { parent }),
    ...(counts_as && { counts_as }),
    bump,
    token_delta,
    changes: [],
  };
}

function tokenDelta(before: Atom | undefined, after: Atom | undefined): Record<Level, number> {
  const at = (level: Level): number => (after?.tokens[level] ?? 0) - (before?.tokens[level] ?? 0);
  return { summary: at("summary"), core: at("core"), full: at("full") };
}
