import { type Diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import type { ShardContents } from "@skillpress/model/formats/packed/shard-contents";
import { sourcePath } from "@skillpress/model/layout";
import type { BuildOutcome, LeftOut } from "../../api.ts";
import { digestOf } from "../../digest.ts";
import { Corpus } from "../../discover/corpus.ts";
import type { FileSystem } from "../../discover/file-system.ts";
import { holdsPrivateKey } from "../../discover/secrets.ts";
import type { Artifacts } from "../../emit/artifact.ts";
import { toShardContents } from "../../emit/packed/unpacked.ts";
import { UNCITED_MARKDOWN } from "../../link/gather-sources.ts";
import type { Graph } from "../../link/graph.ts";
import { linkGroups } from "../../link/groups.ts";
import { type LinkedFile, ownDraft } from "../../link/node.ts";
import { BeyondOutline, outlineOf, toOutlinedFile } from "../../link/outline.ts";
import { Relinker } from "../../link/relink.ts";
import { MAX_SUGGESTIONS } from "../../link/resolve-references.ts";
import { toManifest } from "../../link/to-manifest.ts";
import { Memos } from "../../memos.ts";
import { subjectsOf } from "../../passes/collect/subjects.ts";
import { BUILT_IN_PASSES } from "../../passes/list.ts";
import { finishGraph, type PipelineInput } from "../../pipeline.ts";
import { UnitReader } from "../../read-units.ts";
import { broughtBy, CORPUS_WIDE_RULES, type GroupedFile, NO_GROUP, type RepoOutline } from "./repo-outline.ts";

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

  /** Whether an edit to the file at a real path leaves the same files compiled, and the same ones merged as copies. */
  takes(real: string): boolean {
    const corpus = this.#corpus;
    const paths = corpus.pathsTo(real);
    const files = paths.map((path) => this.#fileAt(path));
    if (files.every((file) => file !== undefined)) {
      const isSameFile = (path: string): boolean => corpus.realPath(path) === real;
      return files.every(({ group, path, aliases }) => group !== NO_GROUP && [path, ...aliases].every(isSameFile));
    }
    if (files.some(Boolean) || !corpus.has(real) || this.#consulted.has(real)) return false;
    if (paths.every((path) => corpus.place(path).skill === undefined)) return true;
    // A script or an asset. Each copy of its skill must have changed with it.
    const [skill, ...others] = new Set(paths.map((path) => this.#fileAt(corpus.place(path).skill)));
    if (!skill || others.length > 0) return false;
    return skill.group !== NO_GROUP && paths.length === 1 + skill.aliases.length;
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
    const groups = new Set(paths.map((path) => (this.#fileAt(path) ?? this.#fileAt(corpus.place(path).skill))?.group));
    const files = all.filter(({ group }) => groups.has(group));
    if (files.length > Math.max(MOST_RELINKED.files, MOST_RELINKED.share * all.length)) return undefined;

    corpus.readAfresh(fileSystem);
    const reader = new UnitReader(corpus, settings.pack, (await openCompiler(settings, corpus)).compileFiles);
    const units = await reader.read(files.map(({ path }) => path));
    const outlines = [files.map(({ outline }) => outline), units.map((unit) => outlineOf(unit, BUILT_IN_PASSES))];
    const uncompiled = paths.filter((path) => !this.#fileAt(path) && corpus.has(path));
    if (!isSame(outlines[0], outlines[1]) || !(await shipAsBefore(uncompiled, reader, leftOut))) return undefined;

    const sources: Artifacts = new Map();
    for (const path of paths) {
      const source = corpus.load(path);
      if (source) sources.set(sourcePath(path), { ...source, sha256: digestOf(source.content) });
    }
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

  #staysInGroups(graph: Graph): boolean {
    const outlined = ({ unit }: LinkedFile): GroupedFile => this.#byPath.get(unit.path) as GroupedFile;
    const isAsOutlined = (file: LinkedFile): boolean =>
      isSame(outlined(file).ids, toOutlinedFile(file, []).ids) &&
      isSame(outlined(file).brings, broughtBy(file, graph, this.#removed));
    // Skills that are this much alike may have become copies.
    const skills = graph.files.map(ownDraft).filter(({ role }) => role === "skill");
    return (
      graph.broken.size === this.#removed.size &&
      graph.symbols.consulted.every(([, path]) => this.#consulted.has(this.#corpus.realPath(path))) &&
      new Set(skills.map(({ name, contentHash }) => name + contentHash)).size === skills.length &&
      graph.files.every(isAsOutlined) &&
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
  if (diagnostics.some(({ rule, severity }) => severity === "error" || CORPUS_WIDE_RULES.includes(rule))) return false;
  // Only the first so many unresolved references get a suggestion.
  const paths = new Set(files.map(({ unit }) => unit.path));
  const unresolved = [...before, ...diagnostics].filter(({ rule }) => rule.startsWith("graph/"));
  return unresolved.length < MAX_SUGGESTIONS || !unresolved.some(({ file }) => paths.has(file));
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
