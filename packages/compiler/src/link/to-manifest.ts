import { MANIFEST_FORMAT, type Manifest, type ManifestFile, TOKENIZER } from "@skillpress/model/formats/manifest";
import type { PackInfo } from "@skillpress/model/formats/pack-yaml";
import { sortByText } from "@skillpress/model/text";
import type { SourceUnit } from "../lower/unit.ts";
import type { Memo, Memos } from "../memos.ts";
import type { Graph } from "./graph.ts";
import { type LinkedFile, ownNode } from "./node.ts";
import { qualityScorer } from "./quality.ts";
import { toAtoms } from "./to-atom.ts";

export function toManifest(
  { nodes, diagnostics }: Graph,
  compiled: ReadonlySet<LinkedFile>,
  { name, version }: PackInfo,
  memos: Memos,
): Manifest {
  const madeBefore = memos.of<SourceUnit, ManifestFile>(toManifestFile);
  return {
    format: MANIFEST_FORMAT,
    name,
    version,
    tokenizer: TOKENIZER,
    atoms: toAtoms(nodes, name, qualityScorer(diagnostics), memos),
    files: sortByText(
      [...compiled].map((file) => toManifestFile(file, madeBefore)),
      ({ path }) => path,
    ),
  };
}

function toManifestFile(file: LinkedFile, madeBefore: Memo<SourceUnit, ManifestFile>): ManifestFile {
  const { unit } = file;
  const atom = ownNode(file).id;
  const before = madeBefore.get(unit);
  if (before?.atom === atom) return before;
  return madeBefore.set(unit, { path: unit.path, atom, anchors: toRecord(unit.anchors) });
}

/** As `Object.fromEntries`, for which V8 makes a new hidden class with every key. */
function toRecord<Value>(entries: [string, Value][]): Record<string, Value> {
  const record = Object.create(null);
  for (const entry of entries) record[entry[0]] = entry[1];
  return Object.setPrototypeOf(record, Object.prototype);
}
