import type { BuildOptions, BuildOutcome, BuildResult } from "./api.ts";
import { type Inputs, inputsHold, recordingVolume } from "./cache/inputs.ts";
import { loadReceipt, type Receipt, saveReceipt } from "./cache/receipt.ts";
import { CacheStore } from "./cache/store.ts";
import { UnitCache } from "./cache/unit-cache.ts";
import type { Extension } from "./compile.ts";
import { outputFolder, sourceVolume } from "./discover/output-folder.ts";
import { realRoot, type Volume } from "./discover/volume.ts";
import { Inspection } from "./write/inspection.ts";

export type BuildRequest = BuildOptions & Extension;

/** Builds one repo on disk, any number of times, and does again only what has changed since the last. */
export class Builder {
  readonly root: string;
  readonly out: string;
  readonly volume: Volume;
  /** Of the latest build, even one that could not finish. */
  inputs: Inputs = [];
  readonly #mayReuse: boolean;
  readonly #store: CacheStore | undefined;
  #receipt: Receipt;
  #units: UnitCache | undefined;
  #inspection: Inspection | undefined;

  constructor(private readonly request: BuildRequest) {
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
    if (repeatable?.options !== this.#options()) return undefined;
    const { inputs, outcome } = repeatable;
    this.#inspection = this.#inspect();
    if (!inputsHold(inputs, this.volume)) return undefined;
    if (!outcome.files) return outcome;
    if (!this.#inspection?.findsAllInOrder()) return undefined;
    return { ...outcome, files: { written: 0, unchanged: this.#inspection.ledger.paths.length, removed: 0 } };
  }

  /** `volume` must show the same files as the builder's own. */
  async build(volume = this.volume): Promise<BuildResult> {
    const { request, root, out } = this;
    const inspection = this.#inspection ?? this.#inspect();
    this.#inspection = undefined;
    const { compileAndWrite } = await import("./compile-and-write.ts");
    if (this.#mayReuse) this.#units ??= new UnitCache(this.#store);
    this.inputs = [];
    // It may have been deleted since the last build.
    realRoot(root);
    const given = { root, volume: recordingVolume(volume, this.inputs), units: this.#units };
    const {
      result,
      ledger = this.#receipt.ledger,
      builtPacks,
    } = await compileAndWrite(request, out, given, inspection);
    this.#units?.sweep();

    const { manifest: _, artifacts: __, ...outcome } = result;
    // A review reads files by itself, and the builds of installed packs are in no ledger.
    const isRepeatable = !request.review && !builtPacks;
    const repeatable = isRepeatable ? { options: this.#options(), inputs: this.inputs, outcome } : undefined;
    if (this.#mayReuse) this.#receipt = { out, ledger, repeatable };
    return result;
  }

  /** Leaves what it knows in the cache folder, for the next process. */
  save(): void {
    this.#units?.save();
    if (this.#store) saveReceipt(this.#store, this.#receipt);
  }

  #inspect(): Inspection | undefined {
    const { ledger } = this.#receipt;
    return ledger && new Inspection(this.out, ledger);
  }

  /** Every option but those known to change nothing, so that a new one cannot be forgotten. */
  #options(): string {
    return JSON.stringify({ ...this.request, root: this.root, out: this.out, workers: undefined });
  }
}
