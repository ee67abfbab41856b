import { folderOf } from "@skillpress/compiler/repo";
import { append, oncePerObject } from "@skillpress/model/collections";
import { termsOf } from "@skillpress/model/search/terms";
import type { CheckedFile, Repo } from "@skillpress/rules/repo";
import { descriptionOf, isSkillFile } from "./skill.ts";

/** Of all the terms in two descriptions, the share that both have. */
const NEARLY_THE_SAME = 0.7;
/** For each term. It keeps the time linear where thousands of descriptions come from one template. */
const MAX_CANDIDATES = 24;

interface Lookalike {
  file: CheckedFile;
  share: number;
}

interface Entry {
  file: CheckedFile;
  terms: Set<number>;
}

const lookalikesIn = oncePerObject((files: Repo["files"]) => findLookalikes([...files.values()].filter(isSkillFile)));

/** The sibling whose description is nearly the same as this skill's, if there is one. */
export function lookalikeOf({ path }: CheckedFile, { files }: Repo): Lookalike | undefined {
  return lookalikesIn(files).get(path);
}

/** Two sets that overlap so much must share one of their few rarest terms, so only those are indexed. */
function findLookalikes(files: readonly CheckedFile[]): Map<string, Lookalike> {
  const entries = files.map((file) => {
    const terms = termsOf(descriptionOf(file)).filter(({ isFragment }) => !isFragment);
    return { file, terms: new Set(terms.map(({ key }) => key)) };
  });
  const uses = new Map<number, number>();
  for (const { terms } of entries) for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);

  const lookalikes = new Map<string, Lookalike>();
  const note = ({ path }: CheckedFile, file: CheckedFile, share: number): void => {
    if (share > (lookalikes.get(path)?.share ?? 0)) lookalikes.set(path, { file, share });
  };
  const holders = new Map<number, Entry[]>();
  for (const entry of entries) {
    const rarest = [...entry.terms]
      .sort((a, b) => (uses.get(a) ?? 0) - (uses.get(b) ?? 0) || a - b)
      .slice(0, entry.terms.size - Math.floor(NEARLY_THE_SAME * entry.terms.size) + 1);
    for (const other of new Set(rarest.flatMap((term) => holders.get(term)?.slice(-MAX_CANDIDATES) ?? []))) {
      const share = overlap(entry.terms, other.terms);
      if (share < NEARLY_THE_SAME || areEditions(entry.file, other.file)) continue;
      note(entry.file, other.file, share);
      note(other.file, entry.file, share);
    }
    for (const term of rarest) append(holders, term, entry);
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
