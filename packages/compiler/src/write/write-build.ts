import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { isSystemError, SkillpressError } from "@skillpress/model/error";
import { isContainedPath } from "@skillpress/model/layout";
import type { WriteCounts } from "../api.ts";
import type { Artifacts } from "../emit/artifact.ts";
import { applyPlan } from "./apply.ts";
import type { Inspection } from "./inspection.ts";
import { drawUpLedger, type Ledger } from "./ledger.ts";
import { lockFolder } from "./lock.ts";
import { OutFolder } from "./out-folder.ts";
import { ownershipByLedger, readOwnership } from "./ownership.ts";
import { planWrite } from "./plan.ts";
import type { Stamp } from "./stamp.ts";

interface Written {
  files: WriteCounts;
  ledger: Ledger;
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

/** As `writeBuild`, but it need not read the files that an inspection of the last ledger vouches for. */
export function writeWithLedger(out: string, artifacts: Artifacts, inspection?: Inspection): Written {
  for (const path of artifacts.keys()) {
    if (inspection?.rows.has(path) || isContainedPath(path)) continue;
    throw new SkillpressError("unsafe-path", `${JSON.stringify(path)} cannot be a path inside ${out}.`, {
      hint: "Rename the source file.",
    });
  }
  const folder = new OutFolder(resolve(out));
  try {
    mkdirSync(folder.root, { recursive: true });
    return writeLocked(folder, artifacts, inspection);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SkillpressError("output-unwritable", `Cannot write the build to ${out}: ${error.message}.`, {
      hint: HINTS[error.code ?? ""] ?? "Check that it is a folder that you may write to, or choose another with --out.",
      exitCode: 2,
    });
  }
}

function writeLocked(folder: OutFolder, artifacts: Artifacts, inspection?: Inspection): Written {
  const { keepAlive, now, release } = lockFolder(folder.root);
  try {
    const current = inspection?.isCurrent() ? inspection : undefined;
    const ours = current ? ownershipByLedger(current) : readOwnership(folder);
    const vouched = new Map<string, Stamp>();
    const doubtful: Artifacts = new Map();
    artifacts.forEach((artifact, path) => {
      const stamp = current?.vouchFor(path, artifact);
      if (stamp) vouched.set(path, stamp);
      else doubtful.set(path, artifact);
    });
    const plan = planWrite(folder, artifacts, ours, keepAlive, doubtful);
    const written = applyPlan(folder, plan, ours, keepAlive);
    const stampFor = (path: string): Stamp => (vouched.get(path) ?? written.get(path) ?? plan.keep.get(path)) as Stamp;
    return {
      files: { written: written.size, unchanged: artifacts.size - written.size, removed: plan.remove.size },
      ledger: drawUpLedger(artifacts, stampFor, now()),
    };
  } finally {
    release();
  }
}
