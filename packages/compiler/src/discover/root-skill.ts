import { posix } from "node:path";
import { append } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { isWrittenTo } from "../lower/outputs.ts";
import type { Corpus } from "./corpus.ts";
import { isFixture } from "./fixtures.ts";
import { ancestors, folderOf, isCompanion, isMarkdown } from "./paths.ts";

const SKILL_FOLDER = /^(?:scripts|references?|assets|templates|resources|examples|agents|rules|primes)\//i;
/** What serves work on the repo. */
const UPKEEP =
  /^(?:\.|(?:evals?|e2e|benchmarks?|coverage)\/|skillpress\.ya?ml$|(?:AGENTS|CLAUDE|GEMINI|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY)\.md$)/;
const WORD = /[\p{L}\p{N}_./-]+/gu;
const MAX_CONTEXT = 200;

/**
 * The files of a repo that are no part of the skill at its root. The skill has the files beside it, a skill's usual
 * folders, and whatever it names, directly or through those.
 */
export function strangersToRootSkill(corpus: Corpus): string[] {
  const skill = corpus.paths().find((path) => !path.includes("/") && corpus.place(path).role === "skill");
  if (skill === undefined) return [];
  const all = new Set(corpus.paths().filter((path) => corpus.place(path).skill === skill));
  const ordinary = [...all].filter((path) => !UPKEEP.test(path) && !isFixture(folderOf(path)));
  const byFolder = new Map<string, string[]>();
  for (const path of ordinary) for (const folder of ancestors(path)) if (folder) append(byFolder, folder, path);

  // It grows as it is read.
  const used = new Set([skill, ...ordinary.filter((path) => SKILL_FOLDER.test(path))]);
  const opened = new Set<string>();
  const useFolder = (folder: string): void => {
    if (!opened.has(folder)) for (const path of byFolder.get(folder) ?? []) used.add(path);
    opened.add(folder);
  };
  for (const from of used) {
    for (const name of namesIn(from, corpus)) {
      for (const path of [posix.join(".", name, "."), posix.join(folderOf(from), name, ".")]) {
        if (all.has(path)) used.add(path);
        // A program may load what lies around it.
        if (all.has(path) && !isMarkdown(path)) useFolder(path.split("/")[0] as string);
        // In prose, "docs" is a word; a folder has a slash.
        else if (name.includes("/") || !isMarkdown(from)) useFolder(path);
      }
    }
  }
  return [...all].filter((path) => !used.has(path) && (path.includes("/") || UPKEEP.test(path)));
}

/** The words of a file that may be paths, or the start of an import. */
function namesIn(path: string, corpus: Corpus): Set<string> {
  const bytes = isCompanion(path) ? undefined : corpus.read(path);
  const names = new Set<string>();
  if (!bytes) return names;
  const { text } = decodeText(bytes);
  if (text.includes("\0")) return names;
  const isProse = isMarkdown(path);
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (isProse && !/[./]/.test(word)) continue;
    const before = isProse ? text.slice(Math.max(0, index - MAX_CONTEXT), index) : "";
    if (before.endsWith("`") && isWrittenTo(before.slice(0, -1), "")) continue;
    const name = word.replace(/\.+$/, "");
    names.add(name).add(name.replace(/^[A-Z_]+\//, "./"));
    if (!isProse) names.add(/[^./]+/.exec(name)?.[0] ?? name);
  }
  return names;
}
