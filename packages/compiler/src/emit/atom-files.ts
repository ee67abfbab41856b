import { type Atom, LEVELS } from "@skillpress/model/atom";
import { writeAtomYaml, writeGraphYaml } from "@skillpress/model/formats/atom-yaml";
import { sha256 } from "@skillpress/model/hash";
import type { Projections } from "../project/projectable.ts";
import type { Artifact } from "./artifact.ts";

export type ProjectedText = Pick<Projections, "text" | "hashes">;

interface AtomFiles {
  /** The same object as in the last build, if nothing in it has changed. */
  atom: Atom;
  /** Its line in the manifest. */
  json: string;
  files: [path: string, artifact: Artifact][];
}

/** A watch session passes the same projections again for every file that was not edited. */
const madeBefore = new WeakMap<ProjectedText, AtomFiles>();

/** The files in an atom's folder. */
export function atomFiles(atom: Atom, projected: ProjectedText): AtomFiles {
  const json = JSON.stringify(atom);
  const before = madeBefore.get(projected);
  if (before?.json === json) return before;

  const files: AtomFiles["files"] = [];
  const add = (path: string, content: string, hash = sha256(content)): void =>
    void files.push([path, { content, sha256: hash }]);
  add(`${atom.id}/atom.yaml`, writeAtomYaml(atom));
  if (atom.edges.length > 0) add(`${atom.id}/graph.yaml`, writeGraphYaml(atom));
  for (const level of LEVELS) add(atom.projection[level], projected.text[level], projected.hashes?.[level]);
  const made = { atom, json, files };
  madeBefore.set(projected, made);
  return made;
}
