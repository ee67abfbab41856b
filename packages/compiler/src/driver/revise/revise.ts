import { readFileSync } from "node:fs";
import { writeChecksums } from "@skillpress/model/formats/checksums";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, PACK_FILE } from "@skillpress/model/layout";
import { orNothing } from "@skillpress/model/or-nothing";
import type { BuildOutcome } from "../../api.ts";
import type { FileSystem } from "../../discover/file-system.ts";
import { type Artifact, type Artifacts, hashed, hashOf } from "../../emit/artifact.ts";
import { reviseFiles } from "../../emit/packed/revise-files.ts";
import { LIMITS } from "../../limits.ts";
import { packInfoFile } from "../../passes/emit/pack-info.ts";
import { BUILT_IN_PASSES } from "../../passes/list.ts";
import { revisedSummary } from "../../result.ts";
import { type Inputs, recordingFileSystem, withAnswers } from "../cache/inputs.ts";
import type { UnitCache } from "../cache/unit-cache.ts";
import { fileCompiler } from "../file-compiler.ts";
import type { BuildRequest } from "../request.ts";
import { MODE, statAt } from "../write/file-stat.ts";
import { hashAt, type OutputIndex } from "../write/output-index.ts";
import type { OutputScan } from "../write/output-scan.ts";
import { writeIndexed } from "../write/write-build.ts";
import type { EditLinker } from "./relink-edits.ts";

export { EditLinker } from "./relink-edits.ts";

/** A packed build's next files, ready to be written. */
export interface Revision {
  inputs: Inputs;
  /** Nothing if something else has changed the folder meanwhile. */
  write(): { outcome: BuildOutcome; outputIndex: OutputIndex } | undefined;
}

interface Task {
  request: BuildRequest;
  linker: EditLinker;
  fileSystem: FileSystem;
  /** Real paths, each of which the linker takes. */
  edited: string[];
  /** Of the build that is in the folder. */
  last: { inputs: Inputs; outcome: BuildOutcome };
  scan: OutputScan;
  units?: UnitCache;
}

/** The folder was changed by something else while it was being revised. */
class Overtaken extends Error {}

/** Makes a packed build's files from the last ones. Nothing if it takes a whole build. */
export async function prepareRevision(task: Task): Promise<Revision | undefined> {
  const { request, linker, fileSystem, edited, last, scan, units } = task;
  const asked: Inputs = [];
  const relinked = await linker.relink(edited, last.outcome, {
    fileSystem: recordingFileSystem(fileSystem, asked),
    openCompiler: fileCompiler({ ...request, workers: 0 }, BUILT_IN_PASSES, units),
    recall: (_, work) => work(),
  });
  const inputs = relinked && withAnswers(last.inputs, asked, edited);
  if (!relinked || !inputs || !scan.findsAllInOrder()) return undefined;

  const { out } = last.outcome;
  const { settings, scopes } = linker.outline;
  const artifacts = artifactsIn(out, scan.outputIndex);
  return unlessOvertaken(() => {
    const replaced = reviseFiles(artifacts, relinked.contents);
    const added = relinked.contents.atoms.map(({ atom }) => atom);
    const summary = revisedSummary(last.outcome.summary, { replaced, added }, relinked.diagnostics, artifacts);
    if (summary.atoms > LIMITS.atoms.packed) return undefined;
    // Some were read, but do not ship.
    for (const [path, source] of relinked.sources) if (artifacts.has(path)) artifacts.set(path, source);
    artifacts.set(PACK_FILE, packInfoFile(settings, summary.atoms, scopes));
    artifacts.delete(CHECKSUMS_FILE);
    const hashes = new Map<string, string>();
    artifacts.forEach((artifact, path) => void hashes.set(path, hashOf(artifact)));
    artifacts.set(CHECKSUMS_FILE, hashed(Buffer.from(writeChecksums(hashes))));

    return {
      inputs,
      write: () =>
        unlessOvertaken(() => {
          const { files, outputIndex } = writeIndexed(out, artifacts, scan);
          return { outputIndex, outcome: { ...last.outcome, diagnostics: relinked.diagnostics, summary, files } };
        }),
    };
  });
}

function unlessOvertaken<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof Overtaken) return undefined;
    throw error;
  }
}

function artifactsIn(out: string, index: OutputIndex): Artifacts {
  const { paths, stats } = index;
  const artifacts: Artifacts = new Map();
  paths.forEach((path, row) => {
    const executable = ((statAt(stats, row)[MODE] as number) & 0o100) !== 0;
    artifacts.set(path, new FileInPlace(out, path, hashAt(index, row), executable));
  });
  return artifacts;
}

/** It is read only if it is needed. */
class FileInPlace implements Artifact {
  constructor(
    private readonly out: string,
    private readonly path: string,
    readonly sha256: string,
    readonly executable: boolean,
  ) {}

  get content(): Uint8Array {
    const bytes = orNothing(() => readFileSync(`${this.out}/${this.path}`));
    if (!bytes || sha256(bytes) !== this.sha256) throw new Overtaken();
    return bytes;
  }
}
