import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { HOSTS, type HostWith, hostsWith, SHARED_SKILLS_FOLDER } from "@skillpress/model/hosts/table";
import { SKILLS_RECORD_FILE } from "@skillpress/model/layout";
import { requireFolder } from "@skillpress/model/named-path";

export interface DestinationOptions {
  project: string;
  target?: HostWith<"skillsFolder">;
  out?: string;
}

type Sign = [path: string, folder: string];

const FOLDERS = [...new Set(hostsWith("skillsFolder").map((name) => HOSTS[name].skillsFolder))];

/** The first sign that a project shows decides. An earlier install comes first, so that an update makes no second copy. */
const SIGNS: readonly Sign[] = [
  ...FOLDERS.map((folder): Sign => [`${folder}/${SKILLS_RECORD_FILE}`, folder]),
  ...FOLDERS.map((folder): Sign => [folder, folder]),
  ...hostsWith("folder").map((name): Sign => [HOSTS[name].folder, HOSTS[name].skillsFolder]),
  [dirname(SHARED_SKILLS_FOLDER), SHARED_SKILLS_FOLDER],
];

/** The folder that holds, or will hold, one folder for each skill. */
export function destination({ project, target, out }: DestinationOptions): string {
  if (out) return out;
  requireFolder(project, "Give --project the root of an existing project.");
  const folder = target ? HOSTS[target].skillsFolder : SIGNS.find(([sign]) => existsSync(join(project, sign)))?.[1];
  return join(project, folder ?? HOSTS["claude-code"].skillsFolder);
}
