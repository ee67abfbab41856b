import type { Atom } from "@skillpress/model/atom";
import { append } from "@skillpress/model/collections";
import { foldCase, nameOf, scopeOf } from "@skillpress/model/ids";
import { ownersOfIds } from "@skillpress/model/installed";
import type { LinkedAtom, Target } from "../link/linked-atom.ts";
import type { LoadedPack } from "./load-installed.ts";

/** An atom of an installed pack. Its edges have no lines of their own, so all are placed at its start. */
export interface ImportedAtom extends LinkedAtom {
  atom: Atom;
  pack: LoadedPack;
}

/** What the installed packs add to the names that a reference can use. */
export class Imports {
  readonly byId = new Map<string, { atom: Atom; pack: LoadedPack }>();
  /** The ids of skills, by folded name and by folded folder. */
  readonly skills = new Map<string, string[]>();
  readonly scopes = new Map<string, LoadedPack>();

  /** The repo's own atoms win over installed ones, and an installed release of the repo itself is passed over. */
  constructor(packs: readonly LoadedPack[], packName: string, isOwn: (id: string) => boolean) {
    const others = packs.filter(({ manifest }) => manifest.name !== packName);
    const owners = ownersOfIds(others, ({ manifest }) => manifest.atoms);
    for (const pack of others) {
      this.scopes.set(pack.name, pack);
      for (const atom of pack.manifest.atoms) {
        const { id, role, name } = atom;
        if (owners.get(id) !== pack || isOwn(id)) continue;
        this.byId.set(id, { atom, pack });
        if (!this.scopes.has(scopeOf(id))) this.scopes.set(scopeOf(id), pack);
        if (role !== "skill") continue;
        for (const spelling of new Set([String(name), nameOf(id)].map(foldCase))) append(this.skills, spelling, id);
      }
    }
  }

  /** The installed atoms that these refer to, however indirectly. No other can bear on their checks. */
  reachedFrom(own: readonly LinkedAtom[]): ImportedAtom[] {
    if (this.byId.size === 0) return [];
    const reached: ImportedAtom[] = [];
    const ids = new Set(own.flatMap(referencesOf));
    for (const id of ids) {
      const found = this.byId.get(id);
      if (!found) continue;
      const imported = toImported(found.atom, found.pack);
      reached.push(imported);
      for (const next of referencesOf(imported)) ids.add(next);
    }
    return reached;
  }
}

function referencesOf({ parent, edges, contract }: LinkedAtom): string[] {
  const targets = [
    ...edges.filter(({ inferred }) => !inferred),
    ...(contract?.["must-include"] ?? []),
    ...(contract?.["must-avoid"] ?? []),
    ...(contract?.["conditionally-required"].flatMap(({ include }) => include) ?? []),
  ];
  return [...targets.map(({ target }) => target), ...(parent ? [parent] : [])];
}

function toImported(atom: Atom, pack: LoadedPack): ImportedAtom {
  const { id, kind, role, parent, status, edges, contract, source } = atom;
  const at = { file: pack.sources + source.path, line: source.lines?.[0] ?? 1, column: 1 };
  const placed = (ids: string[] = []): Target[] => ids.map((target) => ({ target, at }));
  return {
    id,
    kind,
    role,
    parent,
    status,
    at,
    // A manifest does not say whether the kind of a document or section was declared.
    kindIsInferred: role === "document" || role === "section",
    edges: edges.map((edge) => ({ ...edge, at })),
    contract: contract && {
      "must-include": placed(contract["must-include"]),
      "must-avoid": placed(contract["must-avoid"]),
      "conditionally-required": (contract["conditionally-required"] ?? []).map(({ when, include }) => ({
        when,
        include: placed(include),
      })),
    },
    atom,
    pack,
  };
}
