import { dirname } from "node:path";
import { git } from "@skillpress/model/git";
import { slugify } from "@skillpress/model/ids";
import { pathInside } from "@skillpress/model/real-path";
import { isTaken } from "./change.ts";

/** Where the skills are in their git repo. Outside one, the root is taken to be the top of a future repo. */
export interface Checkout {
  top: string;
  /** The root, from the top, with `/`. Empty if they are the same. */
  folder: string;
  /** Tells apart the workflows and tags of several roots in one repo. Empty at the top. */
  label: string;
  isRepo: boolean;
  /** Pushes to these are built. */
  branches: string[];
}

const USUAL_BRANCHES = ["main", "master"];

export function findCheckout(root: string): Checkout {
  let top = root;
  while (!isTaken(top, ".git") && top !== dirname(top)) top = dirname(top);
  if (!isTaken(top, ".git")) return { top: root, folder: "", label: "", isRepo: false, branches: USUAL_BRANCHES };
  const folder = pathInside(top, root) ?? "";
  return { top, folder, label: folder && (slugify(folder) || "skills"), isRepo: true, branches: mainBranches(top) };
}

function mainBranches(top: string): string[] {
  const remote = git(top, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"]);
  if (remote) return [remote.replace(/^origin\//, "")];
  const hasUsual = git(top, ["branch", "--list", ...USUAL_BRANCHES]);
  const current = hasUsual ? undefined : git(top, ["symbolic-ref", "--short", "HEAD"]);
  return [...new Set([...USUAL_BRANCHES, ...(current ? [current] : [])])];
}
