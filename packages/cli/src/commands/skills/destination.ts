import { existsSync } from "node:fs";
import { join } from "node:path";
import { SKILLS_RECORD_FILE } from "@skillpress/model/layout";
import { requireFolder } from "@skillpress/model/named-path";
import { CLAUDE_FOLDER, HOST_FOLDERS, SHARED_FOLDER } from "./hosts.ts";

export interface DestinationOptions {
  project: string;
  target?: keyof typeof HOST_FOLDERS;
  out?: string;
}

/** The first sign that a project shows decides. An earlier install comes first, so that an update makes no second copy. */
const SIGNS: readonly [sign: string, folder: string][] = [
  [`${CLAUDE_FOLDER}/${SKILLS_RECORD_FILE}`, CLAUDE_FOLDER],
  [`${SHARED_FOLDER}/${SKILLS_RECORD_FILE}`, SHARED_FOLDER],
  [CLAUDE_FOLDER, CLAUDE_FOLDER],
  [SHARED_FOLDER, SHARED_FOLDER],
  [".claude", CLAUDE_FOLDER],
  ...[".agents", ".codex", ".cursor", ".gemini", ".opencode"].map((sign): [string, string] => [sign, SHARED_FOLDER]),
];

/** The folder that holds, or will hold, one folder for each skill. */
export function destination({ project, target, out }: DestinationOptions): string {
  if (out) return out;
  requireFolder(project, "Give --project the root of an existing project.");
  const folder = target ? HOST_FOLDERS[target] : SIGNS.find(([sign]) => existsSync(join(project, sign)))?.[1];
  return join(project, folder ?? CLAUDE_FOLDER);
}
