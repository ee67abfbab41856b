import { folderOf } from "@skillpress/compiler/repo";
import { oncePerObject } from "@skillpress/model/collections";
import { termsOf } from "@skillpress/model/search/terms";
import type { CheckedFile, Repo } from "@skillpress/rules/repo";
import { likelyPairs } from "@skillpress/rules/skills/likely-pairs";
import { descriptionOf, isChosenByDescription, isSkillFile } from "./skill.ts";

/** Of all the terms in two descriptions, the share that both have. */
const NEARLY_THE_SAME = 0.7;

interface Lookalike {
  file: CheckedFile;
  share: number;
}

const lookalikesIn = oncePerObject((files: Repo["files"]) =>
  findLookalikes([...files.values()].filter((file) => isSkillFile(file) && isChosenByDescription(file))),
);

/** The sibling whose description is nearly the same as this skill's, if there is one. */
export function lookalikeOf({ path }: CheckedFile, { files }: Repo): Lookalike | undefined {
  return lookalikesIn(files).get(path);
}

function findLookalikes(files: readonly CheckedFile[]): Map<string, Lookalike> {
  const entries = files.map((file) => {
    const terms = termsOf(descriptionOf(file)).filter(({ isFragment }) => !isFragment);
    return { file, terms: new Set(terms.map(({ key }) => key)) };
  });
  const lookalikes = new Map<string, Lookalike>();
  const note = ({ path }: CheckedFile, file: CheckedFile, share: number): void => {
    if (share > (lookalikes.get(path)?.share ?? 0)) lookalikes.set(path, { file, share });
  };
  for (const [entry, other] of likelyPairs(entries, NEARLY_THE_SAME)) {
    const share = overlap(entry.terms, other.terms);
    if (share < NEARLY_THE_SAME || areEditions(entry.file, other.file)) continue;
    note(entry.file, other.file, share);
    note(other.file, entry.file, share);
  }
  return lookalikes;
}

function overlap(a: ReadonlySet<number>, b: ReadonlySet<number>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared / (a.size + b.size - shared);
}

/** One skill, kept for two hosts or in two plugins. */
function areEditions(a: CheckedFile, b: CheckedFile): boolean {
  return a.data.name === b.data.name && folderOf(folderOf(a.path)) !== folderOf(folderOf(b.path));
}
