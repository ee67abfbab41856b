import { randomUUID } from "node:crypto";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { nameOf, scopeOf } from "@skillpress/model/ids";
import type { Analysis } from "../../analysis.ts";
import type { Settings } from "../../config/settings.ts";
import type { SavedCorpus } from "../../discover/corpus.ts";
import type { Graph } from "../../link/graph.ts";
import { linkGroups } from "../../link/groups.ts";
import { type AtomNode, allNodes, type LinkedFile } from "../../link/node.ts";
import { type OutlinedFile, toOutlinedFile } from "../../link/outline.ts";
import { BUILT_IN_PASSES } from "../../passes/list.ts";
import type { PipelineInput } from "../../pipeline.ts";

export interface GroupedFile extends OutlinedFile {
  group: number;
  /** The files that ship only because something cites them, of those that this one cites. */
  brings: string[];
}

/** What a whole build leaves for linking a part of it again. It is JSON, and no such relinking changes it. */
export interface RepoOutline {
  /** Ties it to the last build. */
  id: string;
  settings: Settings;
  corpus: SavedCorpus;
  /** Best claim to its name first. */
  files: GroupedFile[];
  /** The real paths of files whose content decided something other than their own atoms. */
  consulted: string[];
  drafts: string[];
  /** The ids that are not published. */
  removed: string[];
  scopes: string[];
  /** Those that linking did not find. */
  diagnostics: Diagnostic[];
}

/** Their hints, or the ids that they are about, depend on the sections of every file. */
const CORPUS_WIDE_RULES = ["graph/unresolved-id", "atom/duplicate-id"];

/** In bytes. With `--` and one more letter, such a name survives where an id is cut to length. */
const LONGEST_UNCUT = 85;

/** Nothing where some step looks into every file. Call it before the sources are gathered, which leaves more out. */
export function outlineRepo(
  analysis: Analysis,
  { passes, installed, review, options }: PipelineInput,
  readByDiscovery: ReadonlySet<string>,
): RepoOutline | undefined {
  const { settings, corpus, graph, diagnostics } = analysis;
  if (settings.layout !== "packed" || settings.pinSets.length > 0 || corpus.templates.size > 0) return undefined;
  if (passes.length > BUILT_IN_PASSES.length || review || options.strict) return undefined;
  if (installed.packs.length + installed.diagnostics.length > 0) return undefined;
  if (diagnostics.some(({ rule }) => CORPUS_WIDE_RULES.includes(rule))) return undefined;
  if (graph.files.some(({ nodes }) => nodes.some(hasLongId))) return undefined;

  const kept = new Set(graph.nodes);
  const removed = allNodes(graph.files).filter((node) => !kept.has(node));
  const unpublished = new Set(removed.map(({ file }) => file));
  const removedIds = new Set(removed.map(({ id }) => id));
  const groupOf = new Map<LinkedFile, number>();
  for (const [number, group] of linkGroups(graph).entries()) {
    if (!group.some((file) => unpublished.has(file))) for (const file of group) groupOf.set(file, number);
  }
  const linked = new Set(graph.diagnostics);
  return {
    id: randomUUID(),
    settings,
    corpus: corpus.save(),
    files: graph.files.map((file) => ({
      ...toOutlinedFile(file, passes),
      group: groupOf.get(file) ?? NO_GROUP,
      brings: broughtBy(file, graph, removedIds),
    })),
    consulted: [...new Set([...readByDiscovery, ...graph.symbols.consulted.map(([, path]) => corpus.realPath(path))])],
    drafts: [...graph.symbols.drafts],
    removed: [...removedIds],
    scopes: [...new Set(graph.nodes.map(({ id }) => scopeOf(id)))],
    diagnostics: [...diagnostics, ...corpus.diagnostics].filter((found) => !linked.has(found)),
  };
}

/** The ids of its parts may be cut so short that they no longer start with its own, which is how they are tied to it. */
function hasLongId({ id, parent, draft }: AtomNode): boolean {
  return (parent === undefined || draft.declared.id !== undefined) && Buffer.byteLength(nameOf(id)) > LONGEST_UNCUT;
}

/** For a file whose group has an error, and is only ever linked with the whole. */
export const NO_GROUP = -1;

export function broughtBy(file: LinkedFile, { cited, symbols, corpus }: Graph, removed: ReadonlySet<string>): string[] {
  const isCompiled = (path = ""): boolean => {
    const found = symbols.byPath.get(path);
    return found?.unit.path === path && !removed.has(found.nodes[0]?.id ?? "");
  };
  return [...(cited.get(file) ?? [])]
    .filter((path) => !isCompiled(path) && !isCompiled(corpus.place(path).skill))
    .sort();
}
