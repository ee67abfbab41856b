import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { isSystemError, SkillpressError } from "@skillpress/model/error";
import { isContainedPath } from "@skillpress/model/layout";
import type { WriteCounts } from "../../api.ts";
import type { Artifacts } from "../../emit/artifact.ts";
import { applyPlan } from "./apply.ts";
import type { Inspection } from "./inspection.ts";
import { carryStampOver, enterStamp, type Ledger, matchRows, openLedger } from "./ledger.ts";
import { lockFolder } from "./lock.ts";
import { OutFolder } from "./out-folder.ts";
import { type Ownership, ownershipByLedger, readOwnership } from "./ownership.ts";
import { planWrite } from "./plan.ts";
import type { Stamp } from "./stamp.ts";

interface Written {
  files: WriteCounts;
  ledger: Ledger;
}

/** What the last build's ledger tells. */
interface Known {
  inspection: Inspection;
  /** For each row of the new ledger, the same path's row in the last one, or -1. */
  oldRows: Int32Array;
}

interface WriteTask {
  /** The rows of the ledger that have no stamp yet. */
  rows: number[];
  /** The artifacts to plan for. */
  doubtful: Artifacts;
  ours: Ownership;
}

const HINTS: Record<string, string> = {
  ENOSPC: "Free some disk space, then build again.",
  EDQUOT: "Free some disk space, then build again.",
  ENAMETOOLONG: "Shorten that name, or choose a shorter --out.",
};

/** Brings a folder up to date with a build. Only changed files are written, and only our own replaced or removed. */
export function writeBuild(out: string, artifacts: Artifacts): WriteCounts {
  return writeWithLedger(out, artifacts).files;
}

/** As `writeBuild`, but it need not look at the files that an inspection vouches for. */
export function writeWithLedger(out: string, artifacts: Artifacts, inspection?: Inspection): Written {
  const ledger = openLedger(artifacts);
  const known = inspection && { inspection, oldRows: matchRows(inspection.ledger, ledger) };
  const unsafe = ledger.paths.find((path, row) => (known?.oldRows[row] ?? -1) < 0 && !isContainedPath(path));
  if (unsafe !== undefined) {
    throw new SkillpressError("unsafe-path", `${JSON.stringify(unsafe)} cannot be a path inside ${out}.`, {
      hint: "Rename the source file.",
    });
  }
  const folder = new OutFolder(resolve(out));
  try {
    mkdirSync(folder.root, { recursive: true });
    return { files: writeLocked(folder, artifacts, ledger, known), ledger };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SkillpressError("output-unwritable", `Cannot write the build to ${out}: ${error.message}.`, {
      hint: HINTS[error.code ?? ""] ?? "Check that it is a folder that you may write to, or choose another with --out.",
      exitCode: 2,
    });
  }
}

function writeLocked(folder: OutFolder, artifacts: Artifacts, ledger: Ledger, known?: Known): WriteCounts {
  const lock = lockFolder(folder.root);
  try {
    const task = known?.inspection.isCurrent()
      ? carryOverVouched(artifacts, ledger, known)
      : { rows: [...ledger.paths.keys()], doubtful: artifacts, ours: readOwnership(folder) };
    const plan = planWrite(folder, artifacts, task.ours, lock.keepAlive, task.doubtful);
    const written = applyPlan(folder, plan, task.ours, lock.keepAlive);
    const now = lock.now();
    for (const row of task.rows) {
      const path = ledger.paths[row] as string;
      enterStamp(ledger, row, (written.get(path) ?? plan.keep.get(path)) as Stamp, now);
    }
    return { written: written.size, unchanged: artifacts.size - written.size, removed: plan.remove.size };
  } finally {
    lock.release();
  }
}

/** Copies the stamps of the files that are known to be in place, which leaves the others to plan for. */
function carryOverVouched(artifacts: Artifacts, ledger: Ledger, { inspection, oldRows }: Known): WriteTask {
  const rows: number[] = [];
  const doubtful: Artifacts = new Map();
  const stays = new Uint8Array(inspection.ledger.paths.length);
  let row = 0;
  artifacts.forEach((artifact, path) => {
    const oldRow = oldRows[row] as number;
    if (oldRow >= 0 && inspection.vouchesFor(oldRow, artifact)) {
      carryStampOver(inspection.ledger, oldRow, ledger, row);
      stays[oldRow] = 1;
    } else {
      rows.push(row);
      doubtful.set(path, artifact);
    }
    row++;
  });
  return { rows, doubtful, ours: ownershipByLedger(inspection.ledger, stays) };
}
