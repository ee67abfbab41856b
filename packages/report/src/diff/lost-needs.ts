import type { Atom, Edge } from "@skillpress/model/atom";
import { uniqueBy } from "@skillpress/model/collections";
import { sourcePath } from "@skillpress/model/layout";
import { oneLine } from "@skillpress/model/text";
import { isHosted } from "./match.ts";
import type { Snapshot } from "./snapshot.ts";
import { mayHoldVersion } from "./versionless.ts";

/** Something that the new release lacks, though one of its files still requires it. */
export interface LostNeed {
  source: string;
  target: string;
  inferred?: true;
  /** In the new release. */
  evidence: NonNullable<Edge["evidence"]>;
}

export function findLostNeeds(old: Snapshot, next: Snapshot, pairs: Map<Atom, Atom>): LostNeed[] {
  // What has only moved, or has gone from a command to a skill, still answers to its name.
  const names = new Set(next.atoms.filter(isHosted).map(({ name }) => name));
  const isLost = (atom: Atom): boolean =>
    !pairs.has(atom) && (isHosted(atom) ? !names.has(atom.name) : atom.role !== "section");
  const removed = new Map(old.atoms.filter(isLost).map((atom) => [atom.id, atom]));
  const paths = new Map([...pairs].map(([before, after]) => [before.source.path, after.source.path]));
  const owners = new Map(
    next.atoms.filter(({ role }) => role !== "section").map(({ id, source }) => [source.path, id]),
  );
  const lost = old.atoms.flatMap((atom) =>
    atom.edges.flatMap(({ type, target, inferred, evidence }): LostNeed[] => {
      const needed = type === "requires" ? removed.get(target) : undefined;
      const oldFile = evidence?.file ?? atom.source.path;
      const file = paths.get(oldFile);
      if (!needed || file === undefined || !mayHoldVersion(file)) return [];
      const lines = linesOf(next, file);
      const said = evidence && linesOf(old, oldFile)[evidence.line - 1];
      const kept = said ? lines.indexOf(said) : -1;
      const at = kept >= 0 ? kept : lines.findIndex(naming(needed, !inferred));
      if (at < 0) return [];
      const text = (kept >= 0 && evidence?.text) || oneLine(lines[at] ?? "");
      return [
        {
          source: owners.get(file) ?? atom.id,
          target,
          ...(inferred && { inferred }),
          evidence: { file, line: at + 1, text },
        },
      ];
    }),
  );
  return uniqueBy(lost, ({ source, target }) => `${source} ${target}`);
}

function linesOf(snapshot: Snapshot, file: string): string[] {
  return snapshot
    .text(sourcePath(file))
    .split(/\r?\n/)
    .map((line) => line.trim());
}

/** Whether a line that was reworded, or a declaration, still asks for an atom. */
function naming(atom: Atom, isDeclared: boolean): (line: string) => boolean {
  const name = (isHosted(atom) ? atom.name : (atom.source.path.split("/").at(-1) ?? "")).replace(/[^\w-]/g, "\\$&");
  const word = `${name}(?![\\w-])`;
  const pattern = isDeclared
    ? new RegExp(`(?:\\brequires\\b.*[^\\w-]|^- \\W?(?:\\S*[/:])?)${word}`, "i")
    : new RegExp(
        `\\b(?:use|run|invoke|load|call|read|follow)\\b[^.]{0,30}${/[-.]/.test(name) ? "(?<![\\w-])" : "[`/:]"}${word}`,
        "i",
      );
  return (line) => pattern.test(line) && !/\b(?:not|never|no longer|instead of)\b/i.test(line);
}
