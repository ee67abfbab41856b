import type { Artifacts } from "@skillpress/compiler/output";

export interface LeanSaving {
  skill: string;
  tokens_before: number;
  tokens_after: number;
}

/** One skill's files, by path below its folder, before any host's translation. */
export async function leanSkill(files: Artifacts): Promise<{ files: Artifacts; saving?: LeanSaving }> {
  return { files };
}
