import type { MarkdownProcessor } from "@skillpress/compiler/markdown";
import { ancestors, baseName, type Corpus, childPath, folderOf, isMarkdown } from "@skillpress/compiler/repo";
import { once } from "@skillpress/model/collections";
import { Inventory } from "./claims/inventory.ts";
import { GUIDE_FILE, REFERENCE_FILE } from "./contract.ts";
import { type Document, readDocument } from "./document.ts";
import { type Guide, readGuide } from "./guide.ts";
import type { Signing } from "./signing.ts";

/** A repo's AGENTS.md files, and what they are held against. */
export class Project {
  /** By folder. */
  readonly guides = new Map<string, Guide>();
  readonly #read = once((path: string) => {
    const bytes = isMarkdown(path) ? this.corpus.read(path) : undefined;
    return bytes && readDocument(path, bytes, this.processor);
  });
  #inventory: Inventory | undefined;

  constructor(
    readonly corpus: Corpus,
    readonly processor: MarkdownProcessor,
    readonly signing: Signing,
    readonly root?: string,
  ) {
    for (const path of corpus.paths().filter((path) => baseName(path) === GUIDE_FILE)) {
      const real = corpus.realPath(path);
      // A link to another AGENTS.md is judged once, where the file is.
      const bytes = real !== path && baseName(real) === GUIDE_FILE ? undefined : corpus.read(path);
      if (bytes) this.guides.set(folderOf(path), readGuide(path, bytes, processor));
    }
  }

  get inventory(): Inventory {
    this.#inventory ??= new Inventory(this.corpus, this.root);
    return this.#inventory;
  }

  /** The files above a folder or file, nearest first. */
  guidesAbove(path: string): Guide[] {
    return [...ancestors(path)].flatMap((folder) => this.guides.get(folder) ?? []);
  }

  referenceOf({ folder }: Guide): Document | undefined {
    return this.document(childPath(folder, REFERENCE_FILE));
  }

  document(path: string): Document | undefined {
    const guide = baseName(path) === GUIDE_FILE ? this.guides.get(folderOf(path)) : undefined;
    return guide ?? this.#read(path);
  }
}
