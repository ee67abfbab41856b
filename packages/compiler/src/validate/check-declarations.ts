import { type Diagnostic, diagnostic, type Location } from "@skillpress/model/diagnostic";
import { KIND_NAMES, type Kind, kindSpec } from "@skillpress/model/kinds";
import { listWords } from "@skillpress/model/text";
import { verbSpec } from "@skillpress/model/verbs";
import type { LinkedAtom } from "../link/linked-atom.ts";
import type { Fault } from "./fault.ts";

type Atoms = ReadonlyMap<string, LinkedAtom>;
type LinkedEdge = LinkedAtom["edges"][number];

const CONTRACT_KINDS = KIND_NAMES.filter((kind) => kindSpec(kind).contract);

/** The checks that look no further than the two ends of an edge. */
export function checkDeclarations(declaring: readonly LinkedAtom[], atoms: Atoms): Fault[] {
  const conflicts = declaredConflicts(declaring);
  return declaring.flatMap((atom) => {
    const edges = atom.edges.filter(({ inferred }) => !inferred);
    return [
      misplacedContract(atom),
      ...edges.map((edge) => wrongSourceKind(atom, edge) ?? wrongTargetKind(atom, edge, atoms.get(edge.target))),
      ...edges.map((edge) => compatibleConflict(atom, edge, conflicts)),
      ...deprecatedTargets(atom, edges, atoms),
    ].flatMap((found) => (found ? [{ diagnostic: found, ids: [atom.id] }] : []));
  });
}

/** `a method`, or `a source, metric or check`. */
function oneOf(kinds: readonly Kind[]): string {
  const words = listWords(kinds, "or");
  return `${/^[aeiou]/.test(words) ? "an" : "a"} ${words}`;
}

function misplacedContract({ id, kind, kindIsInferred, contractAt }: LinkedAtom): Diagnostic | undefined {
  if (!contractAt || kindIsInferred || CONTRACT_KINDS.includes(kind)) return undefined;
  return diagnostic("error", contractAt, {
    rule: "contract/wrong-kind",
    message: `Only ${oneOf(CONTRACT_KINDS)} can have a contract, and ${id} is ${oneOf([kind])}.`,
    hint: "Move the contract to an atom of such a kind that uses this one, or change the kind.",
  });
}

function wrongSourceKind(source: LinkedAtom, edge: LinkedEdge): Diagnostic | undefined {
  const { from } = verbSpec(edge.type);
  if (!from || source.kindIsInferred || from.includes(source.kind)) return undefined;
  return diagnostic("error", edge.at, {
    rule: "graph/kind-mismatch",
    message: `Only ${oneOf(from)} can declare "${edge.type}", and ${source.id} is ${oneOf([source.kind])}.`,
    hint: 'Change the kind, or use a verb that any kind can declare, such as "related".',
  });
}

function wrongTargetKind(source: LinkedAtom, edge: LinkedEdge, target?: LinkedAtom): Diagnostic | undefined {
  const { to } = verbSpec(edge.type);
  if (!to || !target || target.kindIsInferred || (to === "same" && source.kindIsInferred)) return undefined;
  const allowed = to === "same" ? [source.kind] : to;
  if (allowed.includes(target.kind)) return undefined;
  const wanted = to === "same" ? `an atom of the same kind, here ${oneOf(allowed)}` : oneOf(allowed);
  return diagnostic("error", edge.at, {
    rule: "graph/kind-mismatch",
    message: `"${edge.type}" must point at ${wanted}, and ${target.id} is ${oneOf([target.kind])}.`,
    hint: `Point it at ${oneOf(allowed)}, or use a verb that takes any kind, such as "related".`,
    related: [{ ...target.at, message: `${target.id} is defined here` }],
  });
}

function pairKey(a: string, b: string): string {
  return [a, b].sort().join("\n");
}

function declaredConflicts(atoms: readonly LinkedAtom[]): Map<string, Location> {
  const conflicts = new Map<string, Location>();
  for (const { id, edges } of atoms) {
    for (const { type, target, at } of edges) if (type === "conflicts") conflicts.set(pairKey(id, target), at);
  }
  return conflicts;
}

function compatibleConflict(
  { id }: LinkedAtom,
  edge: LinkedEdge,
  conflicts: Map<string, Location>,
): Diagnostic | undefined {
  const conflict = edge.type === "compatible" && conflicts.get(pairKey(id, edge.target));
  if (!conflict) return undefined;
  return diagnostic("error", edge.at, {
    rule: "graph/compatible-conflict",
    message: `${id} and ${edge.target} are declared both compatible and in conflict.`,
    hint: 'Remove either "compatible" or "conflicts".',
    related: [{ ...conflict, message: "the conflict is declared here" }],
  });
}

function deprecatedTargets({ id, contract }: LinkedAtom, edges: LinkedEdge[], atoms: Atoms): Diagnostic[] {
  const included = [
    ...(contract?.["must-include"] ?? []),
    ...(contract?.["conditionally-required"].flatMap(({ include }) => include) ?? []),
  ];
  return [...edges, ...included].flatMap(({ target, at }) => {
    const found = atoms.get(target);
    if (found?.status !== "deprecated") return [];
    return diagnostic("warning", at, {
      rule: "graph/deprecated-target",
      message: `${id} refers to ${target}, which is deprecated.`,
      hint: "Refer to the atom that replaces it, or remove the reference.",
      related: [{ ...found.at, message: `${target} is defined here` }],
    });
  });
}
