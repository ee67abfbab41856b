import { groupBy, once, uniqueBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { sortByText } from "@skillpress/model/text";
import { baseName, folderOf } from "../discover/paths.ts";
import type { PathFinder } from "./find-path.ts";

interface SkillFile {
  path: string;
  skill: string;
  /** The name of the skill's folder. */
  name: string;
}

/** Other scripts may have no spaces, so there each character is a word. */
const WORD = /[a-z\d]+(?:-[a-z\d]+)*|[^\0-\x7f]/gi;

/** Finds a path that leaves out its start: in the file's own skill, or as in "`references/api.md` of the payments skill". */
export class SkillPaths {
  /** A file's citations are followed one after another. */
  #last: { from: string; text: string; words: string[] } | undefined;

  /** In a catalogue, thousands of skills may have the same path. */
  readonly #endingIn = once((written: string) => {
    const files = this.paths.endingIn(written).flatMap((path): SkillFile[] => {
      const { skill } = this.paths.corpus.place(path);
      return skill === undefined ? [] : [{ path, skill, name: baseName(folderOf(skill)) }];
    });
    const distinct = uniqueBy(files, ({ name }) => name);
    return {
      bySkill: groupBy<string | undefined, SkillFile>(files, ({ skill }) => skill),
      byFirstWord: groupBy(distinct, ({ name }) => name.match(WORD)?.[0]),
    };
  });

  constructor(private readonly paths: PathFinder) {}

  find(from: string, written: string): string | undefined {
    const { bySkill, byFirstWord } = this.#endingIn(written);
    const { skill } = this.paths.corpus.place(from);
    if (bySkill.size === 0 || bySkill.has(skill)) return bySkill.get(skill)?.[0]?.path;
    const { text, words } = this.#read(from);
    // Every skill has its own name in it, which says nothing of a namesake elsewhere.
    const isNamed = ({ name }: SkillFile): boolean => name !== baseName(folderOf(skill ?? "")) && text.includes(name);
    const named = words.flatMap((word) => byFirstWord.get(word) ?? []).filter(isNamed);
    const leading = named.find(({ name }) => written.startsWith(`${name}/`));
    return (leading ?? sortByText(named, ({ path }) => path)[0])?.path;
  }

  #read(from: string): { text: string; words: string[] } {
    if (this.#last?.from !== from) {
      const { text } = decodeText(this.paths.corpus.read(from) ?? new Uint8Array());
      this.#last = { from, text, words: [...new Set(text.match(WORD))] };
    }
    return this.#last;
  }
}
