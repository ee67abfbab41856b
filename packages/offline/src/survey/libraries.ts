import type { CardFile } from "./card-files.ts";
import { mentions, positionOf, slug } from "./names.ts";

/** The libraries that one skill's card files list, and the part that each plays. */
export class Libraries {
  /** What the whole skill is about: named by it, or listed by most of its files. These select no section. */
  readonly common: string[];
  readonly #specific: string[];
  readonly #listings = new Map<string, number>();

  constructor(files: readonly CardFile[], skillName: string) {
    for (const key of files.flatMap(({ libraries }) => libraries)) {
      this.#listings.set(key, (this.#listings.get(key) ?? 0) + 1);
    }
    const all = [...this.#listings.keys()];
    const most = Math.max(2, files.length * 0.75);
    this.common = all.filter((key) => mentions(slug(skillName), key) || (this.#listings.get(key) ?? 0) >= most);
    this.#specific = all.filter((key) => !this.common.includes(key));
  }

  listedBy(file: CardFile): string[] {
    return file.libraries.filter((key) => !this.common.includes(key));
  }

  /** The libraries that a text names, in its order. */
  inText(text: string): string[] {
    const words = slug(text);
    return this.#specific
      .filter((key) => mentions(words, key))
      .sort((a, b) => positionOf(a, words) - positionOf(b, words));
  }

  /** In the titles of the file that lists it, a plugin also goes by its short name: `xdist` for `pytest-xdist`. */
  inTitle(title: string, file: CardFile): string[] {
    const named = this.inText(title);
    return named.length > 0 ? named : this.listedBy(file).filter((key) => mentions(title, this.#shortName(key)));
  }

  /** What a file as a whole is about, as opposed to what its examples happen to need. */
  subjectsOf(file: CardFile): string[] {
    const listed = this.listedBy(file);
    const sectionsNaming = (key: string): number =>
      file.sections.filter(({ cards }) => cards.some(({ what }) => mentions(slug(what), key))).length;
    const named = listed.filter(
      (key) =>
        mentions(file.topic, key) ||
        file.topic.startsWith(this.#shortName(key)) ||
        sectionsNaming(key) >= Math.max(3, file.sections.length / 2.5),
    );
    if (named.length > 0) return named;
    const [only = "", ...others] = listed;
    return others.length === 0 && this.#listings.get(only) === 1 && sectionsNaming(only) === 0 ? [only] : [];
  }

  #shortName(key: string): string {
    const [first = "", ...rest] = key.split("-");
    return rest.length > 0 && [...this.common, "py", "python"].includes(first) ? rest.join("-") : key;
  }
}
