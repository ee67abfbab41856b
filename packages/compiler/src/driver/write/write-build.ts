import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { isSystemError, SkillpressError } from "@skillpress/model/error";
import { isContainedPath } from "@skillpress/model/layout";
import type { WriteCounts } from "../../api.ts";
import type { Artifact, Artifacts } from "../../emit/artifact.ts";
import { applyPlan } from "./apply.ts";
import type { Creation } from "./create-files.ts";
import type { EarlyWrite } from "./early-write.ts";
import type { FileStat } from "./file-stat.ts";
import { type Lock, lockFolder } from "./lock.ts";
import { OutFolder } from "./out-folder.ts";
import { carryStatOver, enterStat, matchRows, newOutputIndex, type OutputIndex } from "./output-index.ts";
import type { OutputScan } from "./output-scan.ts";
import { type Ownership, ownershipByIndex, readOwnership } from "./ownership.ts";
import { planWrite } from "./plan.ts";

interface Written {
  files: WriteCounts;
  outputIndex: OutputIndex;
}

/** What the last build's output index tells. */
interface Known {
  scan: OutputScan;
  /** For each row of the new output index, the same path's row in the last one, or -1. */
  oldRows: Int32Array;
}

interface WriteTask {
  /** The rows of the output index that have no stat yet. */
  rows: number[];
  /** The artifacts to plan for. */
  doubtful: Artifacts;
  ours: Ownership;
  begun?: Creation;
}

const HINTS: Record<string, string> = {
  ENOSPC: "Free some disk space, then build again.",
  EDQUOT: "Free some disk space, then build again.",
  ENAMETOOLONG: "Shorten that name, or choose a shorter --out.",
};

/** Brings a folder up to date with a build. Only changed files are written, and only our own replaced or removed. */
export function writeBuild(out: string, artifacts: Artifacts): WriteCounts {
  return writeIndexed(out, artifacts).files;
}

/** As `writeBuild`, but it need not look at the files that a scan vouches for, or that were begun early. */
export function writeIndexed(out: string, artifacts: Artifacts, scan?: OutputScan, early?: EarlyWrite): Written {
  const outputIndex = newOutputIndex(artifacts);
  const known = scan && { scan, oldRows: matchRows(scan.outputIndex, outputIndex) };
  const unsafe = outputIndex.paths.find((path, row) => (known?.oldRows[row] ?? -1) < 0 && !isContainedPath(path));
  if (unsafe !== undefined) {
    throw new SkillpressError("unsafe-path", `${JSON.stringify(unsafe)} cannot be a path inside ${out}.`, {
      hint: "Rename the source file.",
    });
  }
  const folder = new OutFolder(resolve(out));
  try {
    if (early) return { files: finishEarlyWrite(folder, artifacts, outputIndex, early), outputIndex };
    mkdirSync(folder.root, { recursive: true });
    return { files: writeLocked(folder, artifacts, outputIndex, known), outputIndex };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SkillpressError("output-unwritable", `Cannot write the build to ${out}: ${error.message}.`, {
      hint: HINTS[error.code ?? ""] ?? "Check that it is a folder that you may write to, or choose another with --out.",
      exitCode: 2,
    });
  }
}

function writeLocked(folder: OutFolder, artifacts: Artifacts, outputIndex: OutputIndex, known?: Known): WriteCounts {
  const lock = lockFolder(folder.root);
  try {
    const task = known?.scan.isCurrent()
      ? carryOverVouched(artifacts, outputIndex, known)
      : { rows: [...outputIndex.paths.keys()], doubtful: artifacts, ours: readOwnership(folder) };
    return write(folder, artifacts, outputIndex, lock, task);
  } finally {
    lock.release();
  }
}

/** On a fault the lock stays, for the caller to abandon the early write. */
function finishEarlyWrite(
  folder: OutFolder,
  artifacts: Artifacts,
  outputIndex: OutputIndex,
  early: EarlyWrite,
): WriteCounts {
  // Those begun early come first.
  const rows = [...outputIndex.paths.keys()].slice(early.creation.size);
  const paths = outputIndex.paths.slice(early.creation.size);
  const doubtful: Artifacts = new Map(paths.map((path) => [path, artifacts.get(path) as Artifact]));
  const ours: Ownership = { finished: new Map(), unfinished: new Set(), has: () => false };
  const counts = write(folder, artifacts, outputIndex, early.lock, { rows, doubtful, ours, begun: early.creation });
  early.lock.release();
  return counts;
}

function write(
  folder: OutFolder,
  artifacts: Artifacts,
  outputIndex: OutputIndex,
  lock: Lock,
  task: WriteTask,
): WriteCounts {
  const plan = planWrite(folder, artifacts, task.ours, lock.keepAlive, task.doubtful);
  const written = applyPlan(folder, plan, task.ours, lock.keepAlive, task.begun);
  const now = lock.now();
  task.begun?.forEachStat((stat, row) => enterStat(outputIndex, row, stat, now));
  for (const row of task.rows) {
    const path = outputIndex.paths[row] as string;
    enterStat(outputIndex, row, (written.get(path) ?? plan.keep.get(path)) as FileStat, now);
  }
  const count = written.size + (task.begun?.size ?? 0);
  return { written: count, unchanged: artifacts.size - count, removed: plan.remove.size };
}

/** Copies the stats of the files that are known to be in place, which leaves the others to plan for. */
function carryOverVouched(artifacts: Artifacts, outputIndex: OutputIndex, { scan, oldRows }: Known): WriteTask {
  const rows: number[] = [];
  const doubtful: Artifacts = new Map();
  const stays = new Uint8Array(scan.outputIndex.paths.length);
  let row = 0;
  artifacts.forEach((artifact, path) => {
    const oldRow = oldRows[row] as number;
    if (oldRow >= 0 && scan.vouchesFor(oldRow, artifact)) {
      carryStatOver(scan.outputIndex, oldRow, outputIndex, row);
      stays[oldRow] = 1;
    } else {
      rows.push(row);
      doubtful.set(path, artifact);
    }
    row++;
  });
  return { rows, doubtful, ours: ownershipByIndex(scan.outputIndex, stays) };
}
