import { type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import type { ShardContents } from "@skillpress/model/formats/packed/shard-contents";
import { sourcePath } from "@skillpress/model/layout";
import type { BuildOutcome, LeftOut } from "../../api.ts";
import { digestOf } from "../../digest.ts";
import { Corpus } from "../../discover/corpus.ts";
import type { FileSystem } from "../../discover/file-system.ts";
import { childPath, folderOf, pathBelow } from "../../discover/paths.ts";
import { holdsPrivateKey } from "../../discover/secrets.ts";
import type { Artifacts } from "../../emit/artifact.ts";
import { toShardContents } from "../../emit/packed/unpacked.ts";
import { UNCITED_MARKDOWN } from "../../link/gather-sources.ts";
import type { Graph } from "../../link/graph.ts";
import { linkGroups } from "../../link/groups.ts";
import { type LinkedFile, ownDraft } from "../../link/node.ts";
import { BeyondOutline, outlineOf } from "../../link/outline.ts";
import { Relinker } from "../../link/relink.ts";
import { MAX_SUGGESTIONS } from "../../link/resolve-references.ts";
import { toManifest } from "../../link/to-manifest.ts";
import type { SourceUnit } from "../../lower/unit.ts";
import { Memos } from "../../memos.ts";
import { subjectsOf } from "../../passes/collect/subjects.ts";
import { BUILT_IN_PASSES } from "../../passes/list.ts";
import { finishGraph, type PipelineInput } from "../../pipeline.ts";
import { UnitReader } from "../../read-units.ts";
import { broughtBy, type GroupedFile, NO_GROUP, type RepoOutline } from "./repo-outline.ts";

/** What the files of some groups now add to a build. */
export interface Relinked {
  contents: ShardContents;
  /** The edited files, by their paths in the build. */
  sources: Artifacts;
  /** Of the whole build. */
  diagnostics: Diagnostic[];
}

/** Beyond both, it is quicker to link the whole from the cache than to compile the groups again. */
const MOST_RELINKED = { files: 16, share: 1 / 16 };

/** Compiles and links the groups of edited files. Wherever an edit could reach further, it gives up. */
export class EditLinker {
  readonly #corpus: Corpus;
  readonly #relinker: Relinker;
  readonly #byPath: Map<string, GroupedFile>;
  readonly #removed: Set<string>;
  readonly #consulted: Set<string>;

  constructor(
    readonly outline: RepoOutline,
    fileSystem: FileSystem,
  ) {
    const { corpus, files, settings, drafts, removed } = outline;
    this.#corpus = new Corpus(fileSystem, corpus);
    this.#relinker = new Relinker(files, this.#corpus, settings.pack.name, new Set(drafts));
    this.#byPath = new Map(files.map((file) => [file.path, file]));
    this.#consulted = new Set(outline.consulted);
    this.#removed = new Set(removed);
  }

  /** Whether an edit to the file at a real path may be linked alone, as far as can be told without reading it. */
  takes(real: string): boolean {
    if (this.#consulted.has(real)) return false;
    const corpus = this.#corpus;
    return corpus.pathsTo(real).every((path) => {
      const { skill = "" } = corpus.place(path);
      const original = this.#fileAt(skill);
      const copies = original ? [original.path, ...original.aliases] : [];
      // Copies of a skill stay copies only if they all have this very file.
      const inner = pathBelow(folderOf(skill), path);
      const isInEach = copies.every((copy) => corpus.realPath(childPath(folderOf(copy), inner)) === real);
      const isInUse = corpus.has(path) || copies.indexOf(skill) > 0;
      return isInUse && isInEach && !this.#groupsOf(path).includes(NO_GROUP);
    });
  }

  /** It takes all of `edited`. */
  async relink(
    edited: readonly string[],
    { diagnostics: before, leftOut }: BuildOutcome,
    { fileSystem, openCompiler, recall }: Pick<PipelineInput, "fileSystem" | "openCompiler" | "recall">,
  ): Promise<Relinked | undefined> {
    const { settings, files: all } = this.outline;
    const corpus = this.#corpus;
    const paths = edited.flatMap((real) => corpus.pathsTo(real));
    const groups = new Set(paths.flatMap((path) => this.#groupsOf(path)));
    const files = all.filter(({ group }) => groups.has(group));
    if (files.length > Math.max(MOST_RELINKED.files, MOST_RELINKED.share * all.length)) return undefined;

    corpus.readAfresh(fileSystem);
    const reader = new UnitReader(corpus, settings.pack, (await openCompiler(settings, corpus)).compileFiles);
    const units = await reader.read(files.map(({ path }) => path));
    // By another path the same text may have another name, or be no source.
    const aliases = await reader.read(files.flatMap(({ aliases }) => aliases.filter((path) => paths.includes(path))));
    if (![...units, ...aliases].every((unit) => this.#keepsOutline(unit))) return undefined;
    const uncompiled = paths.filter((path) => !this.#fileAt(path) && corpus.has(path));
    if (!(await shipAsBefore(uncompiled, reader, leftOut))) return undefined;

    const sources: Artifacts = new Map();
    for (const path of paths) {
      const source = corpus.load(path);
      if (source) sources.set(sourcePath(path), { ...source, sha256: digestOf(source.content) });
    }
    // A file has become unreadable or too large.
    if (corpus.diagnostics.length > 0) return undefined;
    if (files.length === 0) return { contents: { atoms: [], files: [] }, sources, diagnostics: before };
    try {
      return await this.#relinker.relink(units, reader, (linked) => {
        const graph = finishGraph(
          { ...linked, broken: new Set([...linked.broken, ...this.#removed]) },
          BUILT_IN_PASSES,
          recall,
        );
        if (!this.#staysInGroups(graph) || !hasOwnFindingsOnly(graph, before)) return undefined;
        const manifest = toManifest(graph, new Set(graph.files), settings.pack, new Memos());
        const relinked = new Set(files.map(({ path }) => path));
        const others = before.filter(({ file }) => !relinked.has(file));
        return {
          contents: toShardContents({ manifest, graph, subjects: subjectsOf(graph.files) }),
          sources,
          diagnostics: sortDiagnostics([...others, ...this.outline.diagnostics, ...graph.diagnostics]),
        };
      });
    } catch (error) {
      if (error instanceof BeyondOutline) return undefined;
      throw error;
    }
  }

  #fileAt(path = ""): GroupedFile | undefined {
    return this.#byPath.get(this.#relinker.symbols.byPath.get(path)?.unit.path ?? "");
  }

  /** The file's own, and its skill's. They differ behind a symlink, and a script has only the second. */
  #groupsOf(path: string): number[] {
    return [path, this.#corpus.place(path).skill].flatMap((each) => this.#fileAt(each)?.group ?? []);
  }

  #keepsOutline(unit: SourceUnit): boolean {
    return isSame(this.#fileAt(unit.path)?.outline, outlineOf(unit, BUILT_IN_PASSES));
  }

  #staysInGroups(graph: Graph): boolean {
    const outlined = ({ unit }: LinkedFile): GroupedFile => this.#byPath.get(unit.path) as GroupedFile;
    const bringsTheSame = (file: LinkedFile): boolean =>
      isSame(outlined(file).brings, broughtBy(file, graph, this.#removed));
    // Skills that are this much alike may have become copies.
    const skills = graph.files.map(ownDraft).filter(({ role }) => role === "skill");
    return (
      graph.symbols.consulted.every(([, path]) => this.#consulted.has(this.#corpus.realPath(path))) &&
      new Set(skills.map(({ name, contentHash }) => name + contentHash)).size === skills.length &&
      graph.files.every(bringsTheSame) &&
      linkGroups(graph).every((group) => new Set(group.map((file) => outlined(file).group)).size === 1)
    );
  }
}

/** Whether files that were not compiled still are not, and are copied or left out as they were. */
async function shipAsBefore(paths: string[], reader: UnitReader, leftOut: readonly LeftOut[]): Promise<boolean> {
  const { corpus } = reader;
  const units = await reader.read(paths.filter((path) => corpus.place(path).role));
  const isSafe = (path: string): boolean =>
    [undefined, UNCITED_MARKDOWN].includes(leftOut.find((each) => each.path === path)?.reason) &&
    !holdsPrivateKey(corpus.read(path) ?? new Uint8Array());
  return units.every(({ atoms }) => atoms.length === 0) && paths.every(isSafe);
}

/** Whether the groups' diagnostics would be the same in a whole build, and change no other's. */
function hasOwnFindingsOnly({ diagnostics, files }: Graph, before: readonly Diagnostic[]): boolean {
  if (diagnostics.some(({ severity }) => severity === "error")) return false;
  // Only the first so many unresolved references get a suggestion.
  const paths = new Set(files.map(({ unit }) => unit.path));
  const unresolved = [...before, ...diagnostics].filter(({ rule }) => rule.startsWith("graph/"));
  return unresolved.length < MAX_SUGGESTIONS || !unresolved.some(({ file }) => paths.has(file));
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
