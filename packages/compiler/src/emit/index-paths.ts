import { foldCase, safeName, slugify } from "@skillpress/model/ids";
import { SUB_INDEX_FOLDER } from "@skillpress/model/layout";

/** Hands out sub-index paths that are safe, and distinct even where file names ignore case. */
export class IndexPaths {
  readonly #taken = new Set<string>();
  readonly #nextNumber = new Map<string, number>();

  /** For an atom's parts. */
  forParts(name: string): string {
    return this.#claim("", slugify(name) || "atom");
  }

  /** For a folded cluster. The underscore keeps a plugin apart from its skill of the same name. */
  forPage(name: string): string {
    return this.#claim("_", slugify(name) || "page");
  }

  /** The first word or two of the slug, or else the first and a number: a reader pays for every token of an href. */
  #claim(mark: string, slug: string): string {
    const words = slug.split("-", 2);
    const stem = mark + safeName(words[0] as string);
    let name = this.#taken.has(foldCase(stem)) ? mark + safeName(words.join("-")) : stem;
    let number = this.#nextNumber.get(stem) ?? 2;
    while (this.#taken.has(foldCase(name))) name = `${stem}-${number++}`;
    this.#nextNumber.set(stem, number);
    this.#taken.add(foldCase(name));
    return `${SUB_INDEX_FOLDER}/${name}.xml`;
  }
}
