import { groupBy, sum } from "@skillpress/model/collections";
import { compareText, plural } from "@skillpress/model/text";
import { type AtomChange, type AtomChanges, diffAtoms } from "./atoms.ts";
import { BUMPS, type Bump, judgeVersion, type VersionVerdict } from "./bump.ts";
import { diffEdges, type EdgeChanges } from "./edges.ts";
import { diffFiles, type FileChange, versionOnlyChanges } from "./files.ts";
import { findLostNeeds, type LostNeed } from "./lost-needs.ts";
import { matchAtoms } from "./match.ts";
import type { Snapshot } from "./snapshot.ts";

const DIFF_FORMAT = 1;

interface Side {
  name: string;
  version: string;
  atoms: number;
  /** Of every file in full. Sections repeat their file's text, so they are left out. */
  tokens: number;
  index_tokens: number;
}

interface ValueChange {
  name: string;
  old: string | null;
  new: string | null;
}

interface Changes {
  atoms: AtomChanges;
  edges: EdgeChanges;
  files: FileChange[];
  dependencies: ValueChange[];
  metadata: ValueChange[];
}

export interface Diff extends Changes {
  format: number;
  old: Side;
  new: Side;
  bump: Bump;
  reasons: string[];
  version: VersionVerdict;
  still_required: LostNeed[];
  warnings: string[];
}

export function diffSnapshots(old: Snapshot, next: Snapshot): Diff {
  const pairs = matchAtoms(old.atoms, next.atoms);
  const versionOnly = versionOnlyChanges(old, next);
  const about = ({ pack: { name, description, license } }: Snapshot): Record<string, string> => {
    return { name, ...(description && { description }), ...(license && { license }) };
  };
  const changes: Changes = {
    atoms: diffAtoms(old, next, pairs, versionOnly),
    edges: diffEdges(old.atoms, next.atoms, pairs),
    files: diffFiles(old, next, versionOnly),
    dependencies: diffValues(old.pack.dependencies, next.pack.dependencies),
    metadata: diffValues(about(old), about(next)),
  };
  const bump = BUMPS.findLast((each) => reasonsFor(each, changes).length > 0) ?? "none";
  const renaming = `The pack was ${old.pack.name} and is now ${next.pack.name}. If that is not meant, build both with one --name.`;
  return {
    format: DIFF_FORMAT,
    old: sideOf(old),
    new: sideOf(next),
    bump,
    reasons: reasonsFor(bump, changes),
    version: judgeVersion(old.pack.version, next.pack.version, bump),
    ...changes,
    still_required: findLostNeeds(old, next, pairs),
    warnings: old.pack.name === next.pack.name ? [] : [renaming],
  };
}

function sideOf({ pack: { name, version }, atoms, indexTokens }: Snapshot): Side {
  const tokens = sum(atoms, (atom) => (atom.role === "section" ? 0 : atom.tokens.full));
  return { name, version, atoms: atoms.length, tokens, index_tokens: indexTokens };
}

function diffValues(old: Record<string, string>, next: Record<string, string>): ValueChange[] {
  return Object.keys({ ...old, ...next })
    .sort(compareText)
    .map((name) => ({ name, old: old[name] ?? null, new: next[name] ?? null }))
    .filter((change) => change.old !== change.new);
}

function reasonsFor(bump: Bump, { atoms, edges, files, dependencies, metadata }: Changes): string[] {
  const counts = (nouns: string[], verb: string): string[] =>
    [...groupBy(nouns, (noun) => noun)].map(([noun, { length }]) => `${plural(length, noun)} ${verb}`);
  const nounOf = ({ role, counts_as }: AtomChange): string => (bump === "patch" ? role : (counts_as ?? role));
  const due = <Change extends { bump: Bump }>(list: Change[]): Change[] => list.filter((each) => each.bump === bump);
  const reasons = [
    ...(["removed", "added", "changed"] as const).flatMap((verb) => counts(due(atoms[verb]).map(nounOf), verb)),
    ...(["removed", "added"] as const).flatMap((verb) =>
      counts(
        due(edges[verb]).map(({ inferred }) => (inferred ? "link" : "declared edge")),
        verb,
      ),
    ),
  ];
  if (bump !== "patch") return reasons;
  if (files.length > 0) reasons.push(`${plural(files.length, "other file")} changed`);
  if (dependencies.length > 0) reasons.push(`${plural(dependencies.length, "dependency", "dependencies")} changed`);
  return [...reasons, ...metadata.map(({ name }) => `the pack's ${name} changed`)];
}
