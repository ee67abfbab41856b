import { foldCase, safeName, slugify } from "@skillpress/model/ids";
import { SUB_INDEX_FOLDER } from "@skillpress/model/layout";

/** Hands out sub-index paths that are safe, and distinct even where file names ignore case. */
export class IndexPaths {
  readonly #taken = new Set<string>();
  readonly #nextNumber = new Map<string, number>();

  /** For an atom's parts. The scope is left out, since the root pays for every token of an href. */
  forParts(name: string): string {
    return this.#claim(safeName(slugify(name) || "atom"));
  }

  /** For a folded cluster or a page. The underscore keeps a plugin apart from its skill of the same name. */
  forPage(name: string): string {
    return this.#claim(`_${safeName(slugify(name) || "page")}`);
  }

  #claim(stem: string): string {
    let name = stem;
    let number = this.#nextNumber.get(stem) ?? 2;
    while (this.#taken.has(foldCase(name))) name = `${stem}-${number++}`;
    this.#nextNumber.set(stem, number);
    this.#taken.add(foldCase(name));
    return `${SUB_INDEX_FOLDER}/${name}.xml`;
  }
}
