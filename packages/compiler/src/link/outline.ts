import type { Role } from "@skillpress/model/atom";
import type { Corpus } from "../discover/corpus.ts";
import type { AtomDraft, SourceUnit } from "../lower/unit.ts";
import type { BuiltInPass } from "../passes/built-in-pass.ts";
import type { AtomNode, LinkedFile } from "./node.ts";

/** All that can be known of a file without a tie to it. An edit that keeps this affects only the file's group. */
export interface Outline extends Pick<SourceUnit, "isDraft" | "naming" | "markers" | "collected"> {
  /** It decides whether a link to the file ships. */
  hasPrivateKey: boolean;
  hasConditions: boolean;
  atoms: { role: Role; name: string; declaredId?: string }[];
}

/** A file's outline, with what linking made of it. */
export interface OutlinedFile {
  path: string;
  aliases: string[];
  outline: Outline;
  /** Of the outline's atoms. */
  ids: string[];
  parent?: string;
}

/** Thrown where linking asks more of a file than its outline holds. */
export class BeyondOutline extends Error {}

/** So that nothing has to remember which fields an outline lacks. */
const NOTHING_MORE: object = new Proxy(
  {},
  {
    get(_, field) {
      throw new BeyondOutline(String(field));
    },
  },
);

export function outlineOf(unit: SourceUnit, passes: readonly BuiltInPass[]): Outline {
  const { isDraft, naming, markers, diagnostics, atoms } = unit;
  const collected: Outline["collected"] = {};
  for (const { name, outline } of passes) if (outline) collected[name] = outline(unit.collected[name]);
  return {
    isDraft,
    naming,
    markers,
    collected,
    hasPrivateKey: diagnostics.some(({ rule }) => rule === "input/private-key"),
    hasConditions: hasConditions(unit),
    atoms: atoms.filter(isInOutline).map(({ role, name, declared }) => ({ role, name, declaredId: declared.id?.text })),
  };
}

export function hasConditions({ atoms }: SourceUnit): boolean {
  return atoms.some(({ declared }) => declared.contract?.["conditionally-required"].length);
}

export function toOutlinedFile({ unit, aliases, nodes }: LinkedFile, passes: readonly BuiltInPass[]): OutlinedFile {
  return {
    path: unit.path,
    aliases: aliases.map(({ path }) => path),
    outline: outlineOf(unit, passes),
    ids: nodes.filter(({ draft }) => isInOutline(draft)).map(({ id }) => id),
    parent: nodes[0]?.parent,
  };
}

/** A file that can be named and linked to, and throws `BeyondOutline` if it is looked into. */
export function fromOutlinedFile({ path, aliases, outline, ids, parent }: OutlinedFile, corpus: Corpus): LinkedFile {
  const { naming, markers, collected, atoms } = outline;
  const file: LinkedFile = {
    unit: { __proto__: NOTHING_MORE, path, naming, markers, collected } as unknown as SourceUnit,
    place: corpus.place(path),
    aliases: aliases.map((alias) => ({ path: alias, place: corpus.place(alias) })),
    nodes: [],
  };
  file.nodes = atoms.map(({ role, name, declaredId }, index) => {
    const draft = { __proto__: NOTHING_MORE, name, declared: { __proto__: NOTHING_MORE, id: declaredId } };
    const above = role === "section" ? ids[0] : parent;
    return { __proto__: NOTHING_MORE, id: ids[index], role, parent: above, draft, file } as unknown as AtomNode;
  });
  return file;
}

/** Any other section's id starts with its file's. */
function isInOutline({ role, declared }: AtomDraft): boolean {
  return role !== "section" || declared.id !== undefined;
}
