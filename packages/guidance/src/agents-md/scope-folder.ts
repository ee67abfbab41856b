import { join } from "node:path";
import { baseName, folderOf } from "@skillpress/compiler/repo";
import { SkillpressError } from "@skillpress/model/error";
import { isFolder } from "@skillpress/model/named-path";
import { GUIDE_FILE } from "./contract.ts";
import { pathFromRoot } from "./workspace.ts";

/** The folder that `--scope` names, itself or by its AGENTS.md. */
export function scopeFolder(root: string, typed = "."): string {
  const path = pathFromRoot(root, typed);
  const folder = baseName(path) === GUIDE_FILE ? folderOf(path) : path;
  if (isFolder(join(root, folder))) return folder;
  throw new SkillpressError("scope-not-found", `There is no folder at ${folder}.`, {
    hint: "Give --scope a folder, from the root of the repo.",
    exitCode: 2,
  });
}
