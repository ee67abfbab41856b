import type { Atom, Contract } from "@skillpress/model/atom";
import { projectionPaths } from "@skillpress/model/layout";
import { oneLine } from "@skillpress/model/text";
import type { LinkedAtom, Target } from "../check/linked-atom.ts";
import { ancestors, baseName, folderOf } from "../discover/paths.ts";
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

/** The atom as the manifest records it. A part takes its version, domain and status from what it is part of. */
export function toAtom(node: AtomNode, byId: ReadonlyMap<string, AtomNode>, packName: string, q: number): Atom {
  const { id, kind, role, parent, draft, file } = node;
  const lineage = [node];
  for (const part of lineage) if (part.parent) lineage.push(byId.get(part.parent) as AtomNode);
  const nearest = <Key extends "version" | "domain" | "status">(
    key: Key,
  ): AtomNode["draft"]["declared"][Key] | undefined => lineage.map((part) => part.draft.declared[key]).find(Boolean);
  const status = nearest("status");
  const contract = plainContract(node);
  return {
    id,
    kind,
    role,
    ...(parent && { parent }),
    ...(draft.declared.id && { explicit_id: true }),
    name: oneLine(draft.name),
    version: nearest("version") ?? "0.0.0",
    domain: nearest("domain") ?? (oneLine(domainByPlace(lineage.at(-1) as AtomNode) ?? "") || packName.slice(1)),
    description: draft.projections.description,
    ...(draft.declared.tags.length > 0 && { tags: draft.declared.tags }),
    ...(status && status !== "active" && { status }),
    q,
    content_hash: `sha256:${draft.contentHash}`,
    tokens: draft.projections.tokens,
    projection: projectionPaths(id),
    source: { path: file.unit.path, lines: draft.lines, ...(draft.anchor && { anchor: draft.anchor }) },
    ...(role !== "section" && file.aliases.length > 0 && { copies: file.aliases.map(({ path }) => path) }),
    edges: node.edges.map(({ at: _, ...edge }) => edge),
    ...(contract && { contract }),
    ...(draft.cards.length > 0 && { cards: draft.cards }),
    ...draft.declared.routing,
  };
}

function domainByPlace({ role, file: { unit, place } }: AtomNode): string | undefined {
  if (place.plugin?.folder) return place.plugin.name;
  const home = role === "skill" ? folderOf(unit.path) : unit.path;
  const isGrouping = (folder: string): boolean => folder !== "" && !GENERIC_FOLDER.test(baseName(folder));
  const grouping = [...ancestors(home)].find(isGrouping);
  return grouping && baseName(grouping);
}
