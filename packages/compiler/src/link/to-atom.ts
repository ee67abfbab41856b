import type { Atom, Contract } from "@skillpress/model/atom";
import { projectionPaths } from "@skillpress/model/layout";
import { oneLine } from "@skillpress/model/text";
import { ancestors, baseName, folderOf } from "../discover/paths.ts";
import type { AtomDraft } from "../lower/unit.ts";
import type { Memos } from "../memos.ts";
import type { LinkedAtom, Target } from "./linked-atom.ts";
import type { AtomNode } from "./node.ts";

/** Folders that say where things are kept, rather than what they are about. */
const GENERIC_FOLDER =
  /^(?:\..*|skills?|agents?|commands?|plugins?|src|sources?|atoms?|primes?|docs?|content|references?)$/i;

export function plainContract({ contract }: LinkedAtom): Contract | undefined {
  const ids = (targets: Target[]): string[] => targets.map(({ target }) => target);
  return (
    contract && {
      "must-include": ids(contract["must-include"]),
      "must-avoid": ids(contract["must-avoid"]),
      "conditionally-required": contract["conditionally-required"].map(({ when, include }) => ({
        when,
        include: ids(include),
      })),
    }
  );
}

/** All that an atom has from outside its own file. `isSame` and `linkedFacts` must each cover it all. */
type Linked = Standing & Pick<Atom, "id" | "parent" | "q" | "copies" | "contract"> & Partial<Pick<Atom, "edges">>;

/** The atoms as the manifest records them. One that is as it was in the last build is the same object. */
export function toAtoms(
  nodes: readonly AtomNode[],
  packName: string,
  score: (node: AtomNode) => number,
  memos: Memos,
): Atom[] {
  const madeBefore = memos.of<AtomDraft, { linked: Linked; atom: Atom }>(toAtoms);
  const standingOf = standingFinder(nodes, packName);
  return nodes.map((node) => {
    const { id, parent, role, draft, file } = node;
    const { version, domain, status } = standingOf(node);
    const copies = role !== "section" && file.aliases.length > 0 ? file.aliases.map(({ path }) => path) : undefined;
    const edges = node.edges.length > 0 ? node.edges.map(({ at: _, ...edge }) => edge) : undefined;
    const linked = {
      id,
      parent,
      version,
      domain,
      status,
      q: score(node),
      copies,
      edges,
      contract: plainContract(node),
    };
    const before = madeBefore.get(draft);
    if (before && isSame(before.linked, linked)) return before.atom;
    const atom = compose(draft, file.unit.path, linked);
    madeBefore.set(draft, { linked, atom });
    return atom;
  });
}

function isSame(before: Linked, now: Linked): boolean {
  const { id, parent, version, domain, status, q, copies, edges, contract } = now;
  if (id !== before.id || parent !== before.parent || q !== before.q) return false;
  if (version !== before.version || domain !== before.domain || status !== before.status) return false;
  return (
    hasSameData(copies, before.copies) && hasSameData(edges, before.edges) && hasSameData(contract, before.contract)
  );
}

/** On one line. With the draft's origin, it settles the whole atom. */
export function linkedFacts({ id, parent, version, domain, status, q, copies, edges, contract }: Atom): string {
  return JSON.stringify([id, parent, version, domain, status, q, copies, edges, contract]);
}

function hasSameData(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

function compose(draft: AtomDraft, path: string, linked: Linked): Atom {
  const { id, parent, version, domain, status, q, copies, edges = [], contract } = linked;
  const { kind, role, declared, projections, lines, anchor, cards } = draft;
  // Key by key, since the order shows in the manifest, and spreading each optional one is many times slower.
  const atom: Partial<Atom> = { id, kind, role };
  if (parent) atom.parent = parent;
  if (declared.id) atom.explicit_id = true;
  atom.name = oneLine(draft.name);
  atom.version = version;
  atom.domain = domain;
  atom.description = projections.description;
  if (declared.tags.length > 0) atom.tags = declared.tags;
  if (status && status !== "active") atom.status = status;
  atom.q = q;
  atom.content_hash = `sha256:${draft.contentHash}`;
  atom.tokens = projections.tokens;
  atom.projection = projectionPaths(id);
  atom.source = anchor ? { path, lines, anchor } : { path, lines };
  if (copies) atom.copies = copies;
  atom.edges = edges;
  if (contract) atom.contract = contract;
  if (cards.length > 0) atom.cards = cards;
  return Object.assign(atom, declared.routing) as Atom;
}

type Standing = Pick<Atom, "version" | "domain" | "status">;

/** A part takes its version, domain and status from what it is part of, unless it declares its own. */
function standingFinder(nodes: readonly AtomNode[], packName: string): (node: AtomNode) => Standing {
  const wholes = new Map<string, AtomNode>();
  for (const node of nodes) if (node.role !== "section") wholes.set(node.id, node);
  const known = new Map<string, Standing>();
  const ofWhole = (id: string): Standing => {
    const standing = known.get(id) ?? standingOf(wholes.get(id) as AtomNode);
    known.set(id, standing);
    return standing;
  };
  const standingOf = (node: AtomNode): Standing => {
    const { version, domain, status } = node.draft.declared;
    const above = node.parent ? ofWhole(node.parent) : undefined;
    return {
      version: version || above?.version || "0.0.0",
      domain: domain || above?.domain || oneLine(domainByPlace(node) ?? "") || packName.slice(1),
      status: status ?? above?.status,
    };
  };
  return standingOf;
}

function domainByPlace({ role, file: { unit, place } }: AtomNode): string | undefined {
  if (place.plugin?.folder) return place.plugin.name;
  const home = role === "skill" ? folderOf(unit.path) : unit.path;
  const isGrouping = (folder: string): boolean => folder !== "" && !GENERIC_FOLDER.test(baseName(folder));
  const grouping = [...ancestors(home)].find(isGrouping);
  return grouping && baseName(grouping);
}
