import { posix } from "node:path";
import type { LineRange } from "@skillpress/model/atom";
import { groupBy, oncePerObject } from "@skillpress/model/collections";
import type { Finding } from "@skillpress/model/diagnostic";
import { type NameList, shortlist } from "@skillpress/model/shortlist";
import { didYouMean, nearest } from "@skillpress/model/suggest";
import { baseName, folderOf, isCompanion } from "../discover/paths.ts";
import type { Citation } from "../lower/unit.ts";
import type { PathFinder } from "./find-path.ts";

export const PLACEHOLDER =
  /[{}<>[\]*$|…]|\.\.\.|^~|(?:^|\/)(?:path\/to|your[-_]|my[-_]|foo\b|bar\b|x\.|file\d?\.|filename|xxx|yyy)|NNN|XXX|YYYY/i;

/** Pages that GitHub and GitLab serve beside a repo's files, such as `../../pull/205`. Only some end like a file. */
const FORGE_PAGE =
  /^(?:\.\.\/){2,}(?:-\/)?(?:(?:blob|tree|raw|compare|releases\/(?:tag|download|latest)|actions\/workflows)\/|(?:pulls?|merge_requests|issues|discussions|wikis?|releases|tags|commits?|actions|labels|milestones?|projects|security|graphs|contributors|fork|stargazers)(?:[/?](?!.*\.[a-z]\w{0,8}$)|$))/;

/** Anchors that every page has, on GitHub or in a browser. */
const BUILT_IN_ANCHOR = /^(?:top|readme|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?)$/;

export function lookUpAnchor(anchors: ReadonlyMap<string, LineRange>, anchor: string): LineRange | undefined {
  return anchors.get(anchor) ?? anchors.get(anchor.toLowerCase().replace(/^user-content-/, ""));
}

/** Whether an anchor that a file lacks was meant to be one of its own. */
export function wasMeantAsAnchor({ doubtful }: Citation, anchor: string): boolean {
  return !doubtful && !BUILT_IN_ANCHOR.test(anchor) && !/[{}<>$]/.test(anchor);
}

/** Whether a path that leads nowhere was meant to lead to a file of this repo. */
export function wasMeantAsFile(
  { type, doubtful }: Citation,
  written: string,
  from: string,
  paths: PathFinder,
): boolean {
  if (doubtful || PLACEHOLDER.test(written)) return false;
  const hasExtension = /\.[a-z]\w{0,8}$/i.test(written);
  if (type === "link") {
    if (FORGE_PAGE.test(written)) return false;
    // `[text](url)` is a template, and `/docs/start` a route on some site.
    if (written.startsWith("/")) return /\.md$/i.test(written);
    return (
      (hasExtension && !/^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev)(?:\/|$)/.test(written)) || written.startsWith(".")
    );
  }
  // Most backticked paths are in the user's project. A skill's own start with one of its conventional folders.
  const { skill } = paths.corpus.place(from);
  const folder = /^(?:\.\/)?(references?|scripts|assets)\//.exec(written)?.[1];
  if (skill === undefined || folder === undefined || !hasExtension) return false;
  return folder === "references" || paths.corpus.exists(posix.join(folderOf(skill), folder));
}

export function missingFile(written: string, from: string, paths: PathFinder, skillFiles: readonly string[]): Finding {
  const [meantPath] = paths.candidates(from, written);
  const relative = (path: string): string => posix.relative(`/${folderOf(from)}`, `/${path}`);
  const meant = meantFile(written, from, paths, skillFiles);
  return {
    rule: "link/missing-file",
    message:
      meantPath === undefined
        ? `"${written}" leads out of the root, so it will not work in the build.`
        : `There is no file at "${written}".`,
    hint: meant ? `Did you mean "${relative(meant)}"?` : "Add the file, or remove the mention.",
  };
}

const byName = oncePerObject((paths: readonly string[]) => groupBy(paths, baseName));
const byFolderName = oncePerObject((paths: readonly string[]) => groupBy(paths, (path) => baseName(folderOf(path))));

function meantFile(
  written: string,
  from: string,
  finder: PathFinder,
  skillFiles: readonly string[],
): string | undefined {
  const namesakes = finder.namesakes(written);
  // Three are enough to tell one other file from several.
  const others = (paths: readonly string[] = []): string[] => paths.slice(0, 3).filter((path) => path !== from);
  // Every skill has a SKILL.md, so there it is the folder that tells which one was meant.
  const isSkill = baseName(written) === "SKILL.md";
  const label = baseName(isSkill ? folderOf(written) : written);
  const lookalikes = isSkill ? byFolderName(namesakes) : byName(skillFiles);
  const labels = shortlist(label, lookalikes).filter((name) => others(lookalikes.get(name)).length > 0);
  const similar = nearest(label, labels);
  if (similar !== undefined) return others(lookalikes.get(similar))[0];
  if (isSkill || isCompanion(written)) return undefined;
  const sameEnding = finder.endingIn(written.replace(/^(?:\.{0,2}\/)+/, ""));
  return [others(sameEnding), others(namesakes)].find((found) => found.length === 1)?.[0];
}

export function wrongCase(written: string, actual: string): Finding {
  return {
    rule: "link/wrong-case",
    message: `"${written}" differs in case from the file ${actual}, so it breaks on Linux.`,
    hint: "Spell the path as the file is spelt.",
  };
}

export function missingAnchor(anchor: string, where: string, anchors: NameList): Finding {
  return {
    rule: "link/missing-anchor",
    message: `There is no heading or marker "#${anchor}" in ${where}.`,
    hint: didYouMean(anchor, shortlist(anchor, anchors)) ?? "Add the section, or remove the link.",
  };
}
