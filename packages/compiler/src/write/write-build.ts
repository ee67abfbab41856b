import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { SkillpressError } from "@skillpress/model/error";
import { isContainedPath } from "@skillpress/model/layout";
import type { WriteCounts } from "../api.ts";
import type { Artifacts } from "../emit/artifact.ts";
import { applyPlan, isSystemError } from "./apply.ts";
import { lockFolder } from "./lock.ts";
import { OutFolder } from "./out-folder.ts";
import { readOwnership } from "./ownership.ts";
import { planWrite } from "./plan.ts";

const HINTS: Record<string, string> = {
  ENOSPC: "Free some disk space, then build again.",
  EDQUOT: "Free some disk space, then build again.",
  ENAMETOOLONG: "Shorten that name, or choose a shorter --out.",
};

/** Brings a folder up to date with a build. Only changed files are written, and only our own replaced or removed. */
export function writeBuild(out: string, artifacts: Artifacts): WriteCounts {
  for (const path of artifacts.keys()) {
    if (isContainedPath(path)) continue;
    throw new SkillpressError("unsafe-path", `${JSON.stringify(path)} cannot be a path inside ${out}.`, {
      hint: "Rename the source file.",
    });
  }
  const folder = new OutFolder(resolve(out));
  try {
    mkdirSync(folder.root, { recursive: true });
    return writeLocked(folder, artifacts);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SkillpressError("output-unwritable", `Cannot write the build to ${out}: ${error.message}.`, {
      hint: HINTS[error.code ?? ""] ?? "Check that it is a folder that you may write to, or choose another with --out.",
      exitCode: 2,
    });
  }
}

function writeLocked(folder: OutFolder, artifacts: Artifacts): WriteCounts {
  const { keepAlive, release } = lockFolder(folder.root);
  try {
    const ours = readOwnership(folder);
    const plan = planWrite(folder, artifacts, ours, keepAlive);
    applyPlan(folder, plan, ours, keepAlive);
    const written = plan.create.size + plan.stage.size;
    return { written, unchanged: artifacts.size - written, removed: plan.remove.size };
  } finally {
    release();
  }
}
