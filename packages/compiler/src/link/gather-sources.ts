import { NOT_SHIPPED } from "../discover/choose-contents.ts";
import type { Corpus } from "../discover/corpus.ts";
import { ancestors, folderOf, isLicence } from "../discover/paths.ts";
import { holdsPrivateKey } from "../discover/secrets.ts";
import type { Artifacts } from "../emit/artifact.ts";
import type { Graph } from "./graph.ts";
import type { LinkedFile } from "./node.ts";

export const UNCITED_MARKDOWN = "Markdown that is in no skill, and that nothing cites";

/**
 * The files for `sources/`: the compiled ones, each skill's whole folder, what they cite, and the licences above them.
 * Every other file gets its reason for being left out.
 */
export function gatherSources({ files, cited }: Graph, compiled: ReadonlySet<LinkedFile>, corpus: Corpus): Artifacts {
  const compiledPaths = new Set([...compiled].map(({ unit }) => unit.path));
  for (const { unit } of files) {
    if (!compiledPaths.has(unit.path)) corpus.leaveOut(unit.path, "has an error, or needs something that has");
  }
  const citedPaths = new Set([...compiled].flatMap((file) => [...(cited.get(file) ?? [])]));
  const folders = new Set([...compiledPaths].flatMap((path) => [...ancestors(path)]));
  // A link into an identical copy of a skill must still lead somewhere.
  const citedCopies = [...compiled]
    .flatMap(({ aliases }) => aliases.map(({ path }) => path))
    .filter((path) => citedPaths.has(path));

  const sources: Artifacts = new Map();
  for (const path of new Set([...corpus.paths(), ...citedCopies])) {
    const { skill, role, isWithheld } = corpus.place(path);
    const isWanted =
      compiledPaths.has(path) ||
      compiledPaths.has(skill ?? "") ||
      citedPaths.has(path) ||
      (isLicence(path) && folders.has(folderOf(path)));
    if (isWithheld) corpus.leaveOut(path, NOT_SHIPPED);
    const artifact = isWanted && !isWithheld ? corpus.load(path) : undefined;
    if (!artifact) corpus.leaveOut(path, role ? UNCITED_MARKDOWN : "in no skill, and nothing cites it");
    else if (!compiledPaths.has(path) && holdsPrivateKey(artifact.content as Uint8Array))
      corpus.leaveOut(path, "holds a private key");
    else sources.set(path, artifact);
  }
  return sources;
}
