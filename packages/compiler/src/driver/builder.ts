import type { BuildOutcome, BuildResult } from "../api.ts";
import { outputFolder, sourceVolume } from "../discover/output-folder.ts";
import { realRoot, type Volume } from "../discover/volume.ts";
import { BuildFiles } from "../emit/build-files.ts";
import { Memos } from "../memos.ts";
import { hasFailedPass } from "../passes/failure.ts";
import type { AtomCache } from "./cache/atom-cache.ts";
import { type Inputs, inputsHold, recordingVolume } from "./cache/inputs.ts";
import { loadReceipt, type Receipt, saveReceipt } from "./cache/receipt.ts";
import { RememberingVolume } from "./cache/remembering-volume.ts";
import { CacheStore } from "./cache/store.ts";
import { UnitCache } from "./cache/unit-cache.ts";
import type { Savings } from "./pipeline-input.ts";
import type { BuildRequest } from "./request.ts";
import { searchIndexWriter } from "./threads/search-index.ts";
import { Inspection } from "./write/inspection.ts";

/** Builds one repo on disk, any number of times, and does again only what has changed since the last. */
export class Builder {
  readonly root: string;
  readonly out: string;
  readonly volume: Volume;
  /** Of the latest build, even one that could not finish. */
  inputs: Inputs = [];
  readonly #mayReuse: boolean;
  readonly #store: CacheStore | undefined;
  readonly #tools: Savings["tools"];
  #receipt: Receipt;
  #units: UnitCache | undefined;
  #atomCache: AtomCache | undefined;
  /** Begun already, for the next build. */
  #inspection: Inspection | undefined;
  #alreadyRead: Volume | undefined;

  constructor(
    private readonly request: BuildRequest,
    memos = new Memos(),
  ) {
    this.#tools = { memos, files: new BuildFiles(), writeSearchIndex: searchIndexWriter() };
    this.root = realRoot(request.root ?? ".");
    this.out = outputFolder(request);
    this.volume = sourceVolume(this.root, this.out);
    // A plugin is code that no key can stand for.
    this.#mayReuse = request.cache !== false && !request.remarkPlugins?.length;
    this.#store = this.#mayReuse ? CacheStore.open(this.root, this.out) : undefined;
    const receipt = this.#store && loadReceipt(this.#store);
    this.#receipt = receipt?.out === this.out ? receipt : { out: this.out };
  }

  /** The last build's outcome, if neither its inputs nor its files have changed. The compiler is not even loaded. */
  repeat(): BuildOutcome | undefined {
    const { repeatable } = this.#receipt;
    if (!repeatable || repeatable.options !== this.#keyOf(this.request)) return undefined;
    const { inputs, outcome } = repeatable;
    this.#inspection = this.#inspect();
    this.#alreadyRead = new RememberingVolume(this.volume);
    if (!inputsHold(inputs, this.#alreadyRead)) return undefined;
    if (!outcome.files) return outcome;
    if (!this.#inspection?.findsAllInOrder()) return undefined;
    return { ...outcome, files: { written: 0, unchanged: this.#inspection.ledger.paths.length, removed: 0 } };
  }

  /** `volume` must show the same files as the builder's own. The result's artifacts are good until the next build. */
  async build(volume = this.#alreadyRead ?? this.volume): Promise<BuildResult> {
    const { root, out } = this;
    // Once, since `passes` may be a getter that a watch session reloads.
    const request = { ...this.request };
    const inspection = this.#inspection ?? this.#inspect();
    this.#inspection = undefined;
    this.#alreadyRead = undefined;
    const { compileAndWrite } = await import("./compile-and-write.ts");
    const atomCache = await this.#openCaches();
    this.inputs = [];
    // It may have been deleted since the last build.
    realRoot(root);
    const origin = { root, out, volume: recordingVolume(volume, this.inputs) };
    const tools = { ...this.#tools, ...(atomCache && { writeAtom: atomCache.write.bind(atomCache) }) };
    const built = await compileAndWrite(request, out, origin, { units: this.#units, tools }, inspection);
    const { result, ledger = this.#receipt.ledger, builtPacks } = built;
    this.#units?.sweep();

    const { manifest: _, artifacts: __, ...outcome } = result;
    // A review reads files by itself, and the builds of installed packs are in no ledger.
    const options =
      request.review || builtPacks || hasFailedPass(result.diagnostics) ? undefined : this.#keyOf(request);
    const repeatable = options === undefined ? undefined : { options, inputs: this.inputs, outcome };
    if (this.#mayReuse) this.#receipt = { out, ledger, repeatable };
    return result;
  }

  /** Compiles again from the cache and writes nothing, so that V8 has optimised that code before it is waited for. */
  async rehearse(volume: Volume): Promise<void> {
    const { request, root, out } = this;
    // A user's passes run only for a build that was asked for.
    if (!this.#units || request.passes?.length) return;
    const { rehearse } = await import("./compile-and-write.ts");
    await rehearse(request, { root, out, volume }, { units: this.#units, tools: this.#tools });
  }

  /**
   * Has a large build folder looked over now, so that the next build need not wait. That build then misses what is
   * damaged in between, but the look after it does not.
   */
  inspectAhead(): void {
    this.#inspection = this.#inspect();
  }

  get hasFoundDamage(): boolean {
    return this.#inspection?.hasFoundDamage() ?? false;
  }

  /** Leaves what it knows in the cache folder, for the next process. */
  async save(): Promise<void> {
    this.#atomCache?.save();
    this.#atomCache = undefined;
    if (this.#store) saveReceipt(this.#store, this.#receipt);
    await this.#units?.save();
  }

  /** Only a rebuild in a new process gets an atom cache. A watch session has its memos, and most first builds are the last. */
  async #openCaches(): Promise<AtomCache | undefined> {
    if (!this.#mayReuse || this.#units) return undefined;
    this.#units = new UnitCache(this.#store);
    if (!this.#store || this.#units.isEmpty) return undefined;
    this.#atomCache = new (await import("./cache/atom-cache.ts")).AtomCache(this.#store);
    return this.#atomCache;
  }

  #inspect(): Inspection | undefined {
    const { ledger } = this.#receipt;
    return ledger && new Inspection(this.out, ledger);
  }

  /** Every option but those known to change nothing, so that a new one cannot be forgotten. None if a pass has no key. */
  #keyOf(request: BuildRequest): string | undefined {
    if (request.passes?.some((pass) => pass?.cacheKey === undefined)) return undefined;
    const passes = request.passes?.map(({ name, cacheKey }) => [name, cacheKey]);
    return JSON.stringify({ ...request, root: this.root, out: this.out, workers: undefined, passes });
  }
}
