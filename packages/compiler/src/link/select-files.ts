import { groupBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { sha256 } from "@skillpress/model/hash";
import { sortByText } from "@skillpress/model/text";
import type { Corpus } from "../discover/corpus.ts";
import { baseName, childPath, folderOf, isMarkdown, pathBelow } from "../discover/paths.ts";
import type { SourceUnit } from "../lower/unit.ts";
import { type LinkedFile, ownDraft } from "./node.ts";

/** Decides which units become atoms: not drafts, and each file or skill only once. Best claim to its name first. */
export function selectFiles(units: readonly SourceUnit[], corpus: Corpus): LinkedFile[] {
  const filesBySkill = groupBy(corpus.paths(), (path) => corpus.place(path).skill);
  for (const { path, isDraft, isInternal } of units) {
    for (const member of isDraft ? (filesBySkill.get(path) ?? []) : [])
      corpus.leaveOut(member, isInternal ? "part of an internal skill" : "part of a draft skill");
  }
  const files = new Map<string, LinkedFile>();
  for (const unit of byClaim(
    units.filter(({ path }) => corpus.has(path)),
    corpus,
  )) {
    files.set(unit.path, { unit, place: corpus.place(unit.path), aliases: [], nodes: [] });
  }
  const merge = (path: string, originalPath: string): void => {
    files.get(originalPath)?.aliases.push({ path, place: corpus.place(path) });
    files.delete(path);
  };

  const skills = [...files.values()].filter((file) => ownDraft(file).role === "skill");
  for (const lookalikes of groupBy(skills, (file) => ownDraft(file).name + ownDraft(file).contentHash).values()) {
    if (lookalikes.length < 2) continue;
    const paths = lookalikes.map(({ unit }) => unit.path);
    for (const [original = "", ...copies] of groupBy(paths, (path) =>
      fingerprint(path, filesBySkill.get(path) ?? [], corpus),
    ).values()) {
      for (const copy of copies) {
        for (const member of filesBySkill.get(copy) ?? []) {
          const inner = member === copy ? baseName(original) : pathBelow(folderOf(copy), member);
          merge(member, childPath(folderOf(original), inner));
          corpus.leaveOut(member, `a copy of the skill ${original}`);
        }
      }
    }
  }
  // A file linked into several skills is compiled once, though each skill's folder keeps it.
  // A host's file is kept apart, since it would take the place, and so the id, of a link to it.
  const rest = [...files.values()].filter((file) => ownDraft(file).role !== "skill").map(({ unit }) => unit);
  for (const same of groupBy(rest, ({ path, naming }) => `${naming === "last"}:${corpus.realPath(path)}`).values()) {
    const [original = "", ...links] = same.map(({ path }) => path);
    for (const link of links) merge(link, original);
  }
  return [...files.values()];
}

/** Real files come before links, and visible, shallow folders before mirrors such as `.claude/`. */
function byClaim(units: readonly SourceUnit[], corpus: Corpus): SourceUnit[] {
  const rank = ({ path }: SourceUnit): number =>
    (corpus.realPath(path) === path ? 0 : 2e6) + (/(?:^|\/)\./.test(path) ? 1e6 : 0) + path.split("/").length;
  const ranked = sortByText([...units], ({ path }) => path).map((unit) => ({ unit, rank: rank(unit) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ unit }) => unit);
}

function fingerprint(skill: string, members: readonly string[], corpus: Corpus): string {
  const entries = members
    .filter((member) => member !== skill)
    .map((member) => {
      const bytes = corpus.read(member) ?? new Uint8Array();
      return [pathBelow(folderOf(skill), member), sha256(isMarkdown(member) ? decodeText(bytes).text : bytes)];
    });
  return JSON.stringify(entries);
}
