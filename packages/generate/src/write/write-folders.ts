import { mkdirSync } from "node:fs";
import { lockFolder } from "@skillpress/compiler/output";
import { isSystemError, SkillpressError } from "@skillpress/model/error";
import { applyChanges } from "./apply.ts";
import { type Plan, readRecord } from "./plan.ts";

/** Writes each folder that has a change, under its lock. */
export function writeFolders(plans: readonly Plan[]): void {
  for (const plan of plans.filter(({ changes, recordState }) => changes.length > 0 || recordState)) {
    const { folder } = plan.wanted;
    try {
      mkdirSync(folder, { recursive: true });
      const { keepAlive, release } = lockFolder(folder);
      try {
        if (readRecord(folder).bytes?.toString() !== plan.recordBytes?.toString()) throw overtaken(folder);
        applyChanges(plan, keepAlive);
      } finally {
        release();
      }
    } catch (error) {
      if (!isSystemError(error)) throw error;
      throw new SkillpressError("output-unwritable", `Cannot write to ${folder}: ${error.message}.`, {
        hint: "Check that it is a folder that you may write to, with room to spare. The next run finishes what this one began.",
        exitCode: 2,
      });
    }
  }
}

function overtaken(folder: string): SkillpressError {
  return new SkillpressError("output-busy", `Another run wrote to ${folder} while this one was reading it.`, {
    hint: "Run the command again.",
    exitCode: 2,
  });
}
