import type { BuildOutcome, BuildResult } from "../api.ts";
import { type FileSystem, realRoot } from "../discover/file-system.ts";
import { outputFolder, sourceFileSystem } from "../discover/output-folder.ts";
import { BuildFiles } from "../emit/build-files.ts";
import { Memos } from "../memos.ts";
import { hasFailedPass } from "../passes/failure.ts";
import type { AtomCache } from "./cache/atom-cache.ts";
import { editedFiles, type Inputs, inputsHold, recordingFileSystem } from "./cache/inputs.ts";
import { type LastBuild, loadLastBuild, saveLastBuild } from "./cache/last-build.ts";
import { OutlineCache } from "./cache/outline-cache.ts";
import { RememberingFileSystem } from "./cache/remembering-file-system.ts";
import { ResultCache } from "./cache/result-cache.ts";
import { CacheStore } from "./cache/store.ts";
import { UnitCache } from "./cache/unit-cache.ts";
import type { Savings } from "./pipeline-input.ts";
import type { BuildRequest } from "./request.ts";
import type { EditLinker, Revision } from "./revise/revise.ts";
import { searchIndexWriter } from "./threads/search-index.ts";
import { writeShards } from "./threads/shards.ts";
import { OutputScan } from "./write/output-scan.ts";

/** Builds one repo on disk, any number of times, and does again only what has changed since the last. */
export class Builder {
  readonly root: string;
  readonly out: string;
  readonly fileSystem: FileSystem;
  /** Of the latest build, even one that could not finish. */
  inputs: Inputs = [];
  readonly #mayReuse: boolean;
  readonly #store: CacheStore | undefined;
  readonly #tools: Savings["tools"];
  #lastBuild: LastBuild;
  #units: UnitCache | undefined;
  #results: ResultCache | undefined;
  #atomCache: AtomCache | undefined;
  readonly #outlines: OutlineCache;
  /** Begun already, for the next build. */
  #scan: OutputScan | undefined;
  #alreadyRead: FileSystem | undefined;

  constructor(
    private readonly request: BuildRequest,
    memos = new Memos(),
  ) {
    this.#tools = { memos, files: new BuildFiles(), writeSearchIndex: searchIndexWriter(), writeShards };
    this.root = realRoot(request.root ?? ".");
    this.out = outputFolder(request);
    this.fileSystem = sourceFileSystem(this.root, this.out);
    // A plugin is code that no key can stand for.
    this.#mayReuse = request.cache !== false && !request.remarkPlugins?.length;
    this.#store = this.#mayReuse ? CacheStore.open(this.root, this.out) : undefined;
    this.#outlines = new OutlineCache(this.#store);
    const lastBuild = this.#store && loadLastBuild(this.#store);
    this.#lastBuild = lastBuild?.out === this.out ? lastBuild : { out: this.out };
  }

  /** The last build's outcome, if neither its inputs nor its files have changed. The compiler is not even loaded. */
  repeat(): BuildOutcome | undefined {
    const { repeatable } = this.#lastBuild;
    if (!repeatable || repeatable.options !== this.#keyOf(this.request)) return undefined;
    const { inputs, outcome } = repeatable;
    this.#scan = this.#startScan();
    this.#alreadyRead = new RememberingFileSystem(this.fileSystem);
    if (!inputsHold(inputs, this.#alreadyRead)) return undefined;
    if (!outcome.files) return outcome;
    if (!this.#scan?.findsAllInOrder()) return undefined;
    return { ...outcome, files: { written: 0, unchanged: this.#scan.outputIndex.paths.length, removed: 0 } };
  }

  /**
   * Brings a packed build up to date by compiling and linking only what the edited files can affect. Nothing, with
   * nothing changed, if that takes a whole build.
   */
  async revise(fileSystem = this.#alreadyRead ?? this.fileSystem): Promise<BuildOutcome | undefined> {
    const { out, repeatable: last } = this.#lastBuild;
    const revision = await this.#prepareRevision(fileSystem, (linker, inputs) =>
      editedFiles(inputs, fileSystem, (file) => linker.takes(file)),
    );
    const written = revision?.write();
    if (!last || !revision || !written) return undefined;
    const { outcome, outputIndex } = written;
    this.inputs = revision.inputs;
    this.#lastBuild = { out, outputIndex, repeatable: { ...last, inputs: this.inputs, outcome } };
    this.#scan = undefined;
    this.#alreadyRead = undefined;
    return outcome;
  }

  /** `fileSystem` must show the same files as the builder's own. The artifacts are good until the next build. */
  async build(fileSystem = this.#alreadyRead ?? this.fileSystem): Promise<BuildResult> {
    const { root, out } = this;
    // Once, since `passes` may be a getter that a watch session reloads.
    const request = { ...this.request };
    const scan = this.#scan ?? this.#startScan();
    this.#scan = undefined;
    this.#alreadyRead = undefined;
    // The last one would take a seventh of the heap.
    this.#outlines.keep(undefined);
    const { compileAndWrite } = await import("./compile-and-write.ts");
    const atomCache = await this.#openCaches();
    this.inputs = [];
    // It may have been deleted since the last build.
    realRoot(root);
    const origin = { root, out, fileSystem: recordingFileSystem(fileSystem, this.inputs) };
    const tools = { ...this.#tools, atomCache };
    const built = await compileAndWrite(
      request,
      out,
      origin,
      { units: this.#units, results: this.#results, inputs: this.#mayReuse ? this.inputs : undefined, tools },
      scan,
    );
    const { result, outputIndex = this.#lastBuild.outputIndex, builtPacks, outline } = built;
    this.#outlines.keep(outline);
    this.#units?.sweep();
    this.#results?.sweep();

    const { manifest: _, artifacts: __, ...outcome } = result;
    // A review reads files by itself, and the builds of installed packs are in no output index.
    const options =
      request.review || builtPacks || hasFailedPass(result.diagnostics) ? undefined : this.#keyOf(request);
    const repeatable =
      options === undefined ? undefined : { options, inputs: this.inputs, outcome, outlineId: outline?.id };
    if (this.#mayReuse) this.#lastBuild = { out, outputIndex, repeatable };
    return result;
  }

  /** Compiles again from the cache and writes nothing, so that V8 has optimised that code before it is waited for. */
  async rehearse(fileSystem: FileSystem): Promise<void> {
    const { request, root, out } = this;
    // A user's passes run only for a build that was asked for.
    if (!this.#units || request.passes?.length) return;
    const oneFile = ({ outline: { files } }: EditLinker): string[] => files.slice(0, 1).map(({ path }) => path);
    if (this.#lastBuild.repeatable?.outlineId) return void (await this.#prepareRevision(fileSystem, oneFile));
    const { rehearse } = await import("./compile-and-write.ts");
    await rehearse(
      request,
      { root, out, fileSystem },
      { units: this.#units, results: this.#results, tools: this.#tools },
    );
  }

  /**
   * Has a large build folder looked over now, so that the next build need not wait. That build then misses what is
   * damaged in between, but the look after it does not.
   */
  scanAhead(): void {
    this.#scan = this.#startScan();
  }

  get hasFoundDamage(): boolean {
    return this.#scan?.hasFoundDamage() ?? false;
  }

  /** Leaves what it knows in the cache folder, for the next process. */
  save(): void {
    this.#units?.save();
    this.#results?.save();
    this.#atomCache?.save();
    this.#atomCache = undefined;
    this.#outlines.save();
    if (this.#store) saveLastBuild(this.#store, this.#lastBuild);
  }

  async #prepareRevision(
    fileSystem: FileSystem,
    findEdited: (linker: EditLinker, inputs: Inputs) => string[] | undefined,
  ): Promise<Revision | undefined> {
    const { request } = this;
    const { repeatable: last } = this.#lastBuild;
    if (!last?.outlineId || last.options !== this.#keyOf(request)) return undefined;
    this.#scan ??= this.#startScan();
    const [scan, units] = [this.#scan, this.#units];
    const { EditLinker, prepareRevision } = await import("./revise/revise.ts");
    const linker = this.#outlines.linker(last.outlineId, (outline) => new EditLinker(outline, fileSystem));
    const edited = linker && findEdited(linker, last.inputs);
    if (!scan || !linker || !edited?.length || !edited.every((file) => linker.takes(file))) return undefined;
    return prepareRevision({ request, linker, fileSystem, edited, last, scan, units });
  }

  /** Only a rebuild in a new process gets an atom cache. A watch session has its memos, and most first builds are the last. */
  async #openCaches(): Promise<AtomCache | undefined> {
    if (!this.#mayReuse || this.#units) return undefined;
    this.#units = new UnitCache(this.#store);
    this.#results = new ResultCache(this.#store);
    if (!this.#store || this.#units.isEmpty) return undefined;
    this.#atomCache = new (await import("./cache/atom-cache.ts")).AtomCache(this.#store);
    return this.#atomCache;
  }

  #startScan(): OutputScan | undefined {
    const { outputIndex } = this.#lastBuild;
    return outputIndex && new OutputScan(this.out, outputIndex);
  }

  /** Every option but those known to change nothing, so that a new one cannot be forgotten. None if a pass has no key. */
  #keyOf(request: BuildRequest): string | undefined {
    if (request.passes?.some((pass) => pass?.cacheKey === undefined)) return undefined;
    const passes = request.passes?.map(({ name, cacheKey }) => [name, cacheKey]);
    return JSON.stringify({ ...request, root: this.root, out: this.out, workers: undefined, passes });
  }
}
