import { readdirSync, readFileSync, type Stats } from "node:fs";
import { asListed } from "@skillpress/model/committed-build";
import { SkillpressError } from "@skillpress/model/error";
import { sha256 } from "@skillpress/model/hash";
import { foldCase } from "@skillpress/model/ids";
import { JOURNAL_FILE, SUB_INDEX_FOLDER, shardPath } from "@skillpress/model/layout";
import { compareText, listWords, plural } from "@skillpress/model/text";
import { type Artifact, type Artifacts, hashOf } from "../../emit/artifact.ts";
import { type FileStat, hasMode, toFileStat } from "./file-stat.ts";
import { foldersOf, type OutFolder, parentOf } from "./out-folder.ts";
import type { Ownership } from "./ownership.ts";

const CLASHES_NAMED = 3;
/** What `readFileSync` takes. */
const MOST_READ_BYTES = 2 ** 31 - 1;

export interface Plan {
  /** Whether the old build or the new is packed. Readers then go on reading, and must find one of the two whole. */
  isPacked: boolean;
  /** Nothing is in their way, so they are written in place. */
  create: Artifacts;
  /** Written aside, then renamed over what is in their way. */
  stage: Artifacts;
  /** Written over what is there. */
  overwrite: Artifacts;
  /** Found to be right already. */
  keep: Map<string, FileStat>;
  remove: Set<string>;
  /** Folders that go if they end up empty, parents first. */
  prune: Set<string>;
}

/**
 * Decides every change without making one. `doubtful` are the artifacts that are not known to be in place already.
 * `keepAlive` is called as the work goes on.
 */
export function planWrite(
  out: OutFolder,
  artifacts: Artifacts,
  ours: Ownership,
  keepAlive: () => void,
  doubtful = artifacts,
): Plan {
  const stale = [
    ...new Set([...ours.finished.keys(), ...(ours.unfinished ?? [])].filter((path) => !artifacts.has(path))),
  ];
  const inUse = foldersOf(stale.length > 0 ? artifacts.keys() : []);
  const remove = new Set(
    stale.filter((path) => {
      keepAlive();
      if (!out.stat(path)?.isFile()) return false;
      return ours.unfinished?.has(path) || asListed(readFileSync(out.locate(path)), ours.finished.get(path) ?? "");
    }),
  );
  const prune = new Set(
    [...foldersOf(stale)].filter((path) => !inUse.has(path) && out.statParent(path)?.isDirectory()),
  );
  const isPacked = artifacts.has(shardPath(0)) || ours.has(shardPath(0));
  const plan: Plan = {
    isPacked,
    create: new Map(),
    stage: new Map(),
    overwrite: new Map(),
    keep: new Map(),
    remove,
    prune,
  };

  // Where the file system ignores case, what is on a path may be leaving under another spelling.
  const leaving = new Map([...remove, ...prune].map((path) => [foldCase(path), path]));
  const leavingAs = (path: string): string | undefined => {
    if (remove.has(path) || prune.has(path)) return path;
    const spelling = leaving.size > 0 ? leaving.get(foldCase(path)) : undefined;
    return spelling !== undefined && out.isSameFile(path, spelling) ? spelling : undefined;
  };

  const isRevised = (path: string, { sha256: hash }: Artifact): boolean =>
    hash !== undefined && !ours.unfinished && (ours.finished.get(path) ?? hash) !== hash;

  const clashes = out.stat(JOURNAL_FILE)?.isFile() === false ? [JOURNAL_FILE] : [];
  const notYetFree = new Set<string>();
  for (const folder of foldersOf(doubtful.keys())) {
    const found = out.statParent(folder);
    if (notYetFree.has(parentOf(folder)) || (found && leavingAs(folder))) notYetFree.add(folder);
    if (found && !found.isDirectory() && !leavingAs(folder)) clashes.push(folder);
  }
  // A reader of the old build looks at a path that it lists, even if the file is missing.
  const mustStage = (path: string): boolean => notYetFree.has(parentOf(path)) || (isPacked && ours.finished.has(path));
  for (const [path, artifact] of doubtful) {
    keepAlive();
    const found = out.stat(path);
    const spelling = found && leavingAs(path);
    if (!found) (mustStage(path) ? plan.stage : plan.create).set(path, artifact);
    else if (spelling && (found.isFile() || willBeEmpty(out, spelling, plan))) plan.stage.set(path, artifact);
    else if (!found.isFile()) clashes.push(path);
    else if (ours.has(path) && !hasMode(found.mode, artifact.executable)) plan.stage.set(path, artifact);
    else if (ours.has(path) && isRevised(path, artifact))
      (!isPacked && canOverwrite(path, found, artifact) ? plan.overwrite : plan.stage).set(path, artifact);
    else if (hasContent(out, path, found, artifact)) plan.keep.set(path, toFileStat(found));
    else if (ours.has(path)) plan.stage.set(path, artifact);
    else clashes.push(path);
  }
  if (clashes.length > 0) throw clashError(out, clashes.sort(compareText));
  return plan;
}

/**
 * Each sub-index states the corpus's token total, so an edit changes a few digits in hundreds of them. Writing over one
 * takes no new space and a tenth of the time, and the journal covers the moment.
 */
function canOverwrite(path: string, { size, nlink, mode, uid }: Stats, artifact: Artifact): boolean {
  const isOursAlone = nlink === 1 && (mode & 0o200) !== 0 && uid === (process.getuid?.() ?? uid);
  return path.startsWith(`${SUB_INDEX_FOLDER}/`) && isOursAlone && size === Buffer.byteLength(artifact.content);
}

/** By the hash where there is one, since the content may have to be made or read first. */
function hasContent(out: OutFolder, path: string, found: Stats, artifact: Artifact): boolean {
  if (artifact.sha256 === undefined && found.size !== Buffer.byteLength(artifact.content)) return false;
  return found.size <= MOST_READ_BYTES && sha256(readFileSync(out.locate(path))) === hashOf(artifact);
}

function willBeEmpty(out: OutFolder, top: string, { remove, prune }: Plan): boolean {
  const folders = [top];
  for (const folder of folders) {
    for (const name of readdirSync(out.locate(folder))) {
      const path = `${folder}/${name}`;
      if (prune.has(path)) folders.push(path);
      else if (!remove.has(path)) return false;
    }
  }
  return true;
}

function clashError(out: OutFolder, paths: string[]): SkillpressError {
  const named = paths.slice(0, CLASHES_NAMED).map((path) => JSON.stringify(path));
  if (paths.length > CLASHES_NAMED) named.push(plural(paths.length - CLASHES_NAMED, "other path"));
  const message = `The build needs ${listWords(named, "and")} in ${out.root}, but Skillpress did not write what is there.`;
  return new SkillpressError("output-clash", message, {
    hint: "Nothing was changed. Move or delete what is in the way, or choose another folder with --out.",
    details: { paths },
  });
}
