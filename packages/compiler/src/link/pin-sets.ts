import type { Atom } from "@skillpress/model/atom";
import { groupBy, oncePerObject } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { findPinnable, type Pin, toPin } from "@skillpress/model/formats/pins";
import { nameOf } from "@skillpress/model/ids";
import { shortlist } from "@skillpress/model/shortlist";
import { didYouMean } from "@skillpress/model/suggest";
import { listWords, oneLine } from "@skillpress/model/text";
import type { Settings } from "../config/settings.ts";
import type { Memos } from "../memos.ts";
import type { Graph } from "./graph.ts";
import { qualityScorer } from "./quality.ts";
import { toAtoms } from "./to-atom.ts";

const MAX_LISTED = 5;

/** Finds the atoms of each configured pin set. A set with an entry at fault is left out, since it is all mandatory. */
export function linkPinSets(
  { nodes, diagnostics }: Graph,
  { pinSets, pack }: Settings,
  memos: Memos,
): { pinSets: Map<string, Pin[]>; diagnostics: Diagnostic[] } {
  const linked = { pinSets: new Map<string, Pin[]>(), diagnostics: [] as Diagnostic[] };
  if (pinSets.length === 0) return linked;
  const atoms = toAtoms(nodes, pack.name, qualityScorer(diagnostics), memos);
  const lookUp = findPinnable({ atoms });
  for (const { name, entries } of pinSets) {
    const pins = entries.flatMap(({ text, ...at }) => {
      const found = lookUp(text);
      if (found.length === 1) return found.map(toPin);
      const entry = `"${oneLine(text)}" in the pin set "${name}"`;
      linked.diagnostics.push(
        diagnostic("error", at, {
          rule: "input/unresolved-pin",
          message: found.length > 0 ? `${entry} could mean ${found.length} atoms.` : `${entry} names no atom.`,
          hint: found.length > 0 ? `Write ${alternatives(found)}.` : unknownHint(text, atoms),
        }),
      );
      return [];
    });
    if (pins.length === entries.length) linked.pinSets.set(name, pins);
  }
  return linked;
}

function addressOf(atom: Atom): string {
  const { anchor, file, id } = toPin(atom);
  return anchor === id ? id : `${file}#${anchor}`;
}

function alternatives(atoms: readonly Atom[]): string {
  const listed = atoms.slice(0, MAX_LISTED).map((atom) => `"${addressOf(atom)}"`);
  return listWords(atoms.length > MAX_LISTED ? [...listed, "another of them"] : listed, "or");
}

const indexesOf = oncePerObject((atoms: readonly Atom[]) => ({
  byAnchor: groupBy(atoms, ({ source }) => source.anchor),
  byName: groupBy(atoms, ({ id }) => nameOf(id)),
  byPath: groupBy(atoms, ({ source }) => source.path),
  spellings: atoms.flatMap((atom) => [atom.id, toPin(atom).anchor, addressOf(atom), atom.source.path]),
}));
const anchorsOf = oncePerObject((atoms: readonly Atom[]) => atoms.flatMap(({ source }) => source.anchor ?? []));

function unknownHint(typed: string, atoms: readonly Atom[]): string {
  const hash = typed.lastIndexOf("#");
  const [path, name] = [typed.slice(0, Math.max(hash, 0)), typed.slice(hash + 1)];
  const { byAnchor, byName, byPath, spellings } = indexesOf(atoms);
  // The right name under a wrong path or scope, or under none, is too many edits away for a typing slip.
  const elsewhere = [byAnchor.get(name), byName.get(nameOf(name))].flatMap((all = []) => all.slice(0, MAX_LISTED + 1));
  if (elsewhere.length > 0) return `Did you mean ${alternatives([...new Set(elsewhere)])}?`;
  const inFile = byPath.get(path) ?? [];
  const [wanted, known] = inFile.length > 0 ? [name, anchorsOf(inFile)] : [typed, spellings];
  const suggestion = didYouMean(wanted, shortlist(wanted, known));
  if (suggestion) return suggestion;
  if (inFile.length > 0) return `Only a section that is an atom can be pinned. Write ${alternatives(inFile)}.`;
  return "Write a card's anchor, path#anchor or an id. `skillpress harvest` and `skillpress search` list them.";
}
