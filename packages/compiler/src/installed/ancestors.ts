import type { Atom } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import type { FileJob } from "../compile-file.ts";
import type { Heir } from "../link/inherit.ts";
import type { LinkedAtom } from "../link/linked-atom.ts";
import type { RunJobs } from "../read-units.ts";
import type { ImportedAtom } from "./imports.ts";

/**
 * The installed atoms that the repo's own extend, however indirectly, by id. A manifest holds no fields, so they are
 * read from the sources that the pack ships.
 */
export async function readAncestors(
  own: readonly LinkedAtom[],
  imported: readonly ImportedAtom[],
  run: RunJobs,
): Promise<Map<string, Heir>> {
  const heirs = new Map<string, Heir>();
  if (imported.length === 0) return heirs;
  const byId = new Map(imported.map((atom) => [atom.id, atom]));
  const parentsOf = ({ edges }: LinkedAtom): ImportedAtom[] =>
    edges.flatMap(({ type, target }) => (type === "extends" && byId.get(target)) || []);
  const ancestors = new Set(own.flatMap(parentsOf));
  for (const ancestor of ancestors) for (const parent of parentsOf(ancestor)) ancestors.add(parent);

  const jobs = [...groupBy(ancestors, ({ at }) => at.file)].flatMap(([path, [first]]): FileJob[] => {
    const { atom, pack } = first as ImportedAtom;
    const bytes = pack.readSource(atom.source.path);
    const { role } = atom.role === "section" ? (byId.get(atom.parent ?? "") ?? atom) : atom;
    return bytes ? [{ path, role: pathRole(role), pathName: atom.name, bytes, skipsPasses: true }] : [];
  });
  const units = groupBy(await run(jobs), ({ path }) => path);
  for (const { id, at, edges, contract, atom } of ancestors) {
    const drafts = (units.get(at.file) ?? []).flatMap(({ atoms }) => atoms);
    const alike = drafts.filter(({ role, lines }) => role === atom.role && lines[0] === at.line);
    const { declared } = alike.find(({ name }) => name === atom.name) ?? alike[0] ?? {};
    const recorded = { description: atom.description, tags: atom.tags ?? [], edges: [], fields: [] };
    heirs.set(id, { edges, contract, draft: { declared: declared ?? recorded } });
  }
  return heirs;
}

function pathRole(role: Atom["role"]): FileJob["role"] {
  return role === "atom" || role === "section" ? "other" : role;
}
