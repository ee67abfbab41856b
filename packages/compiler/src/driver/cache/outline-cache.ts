import type { EditLinker } from "../revise/relink-edits.ts";
import type { RepoOutline } from "../revise/repo-outline.ts";
import type { CacheStore } from "./store.ts";

/** The outline that the last whole build left, and the linker that is made from it. */
export class OutlineCache {
  #outline: RepoOutline | undefined;
  #linker: EditLinker | undefined;
  #isSaved = true;

  constructor(private readonly store?: CacheStore) {}

  keep(outline: RepoOutline | undefined): void {
    this.#outline = outline;
    this.#linker = undefined;
    this.#isSaved = false;
  }

  /** Nothing if the outline with this id is gone, or another process has replaced it. */
  linker(id: string, make: (outline: RepoOutline) => EditLinker): EditLinker | undefined {
    this.#outline ??= JSON.parse(this.store?.load("outline")?.toString() ?? "null") ?? undefined;
    if (this.#outline?.id !== id) return undefined;
    this.#linker ??= make(this.#outline);
    return this.#linker;
  }

  save(): void {
    if (!this.#isSaved && this.#outline) this.store?.save("outline", [Buffer.from(JSON.stringify(this.#outline))]);
    this.#isSaved = true;
  }
}
