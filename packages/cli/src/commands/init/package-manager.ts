import { dirname } from "node:path";
import { readJsonFile, readYamlFile } from "@skillpress/compiler/config";
import { NODE_MANAGERS, nodeWorkspaces } from "@skillpress/model/ecosystems/javascript";
import { texts } from "@skillpress/model/ecosystems/parsed-data";
import { memberTest } from "@skillpress/model/ecosystems/workspace-members";
import { git } from "@skillpress/model/git";
import { pathInside } from "@skillpress/model/real-path";
import { isTaken, textIn } from "./change.ts";

export interface PackageManager {
  name: keyof typeof NODE_MANAGERS;
  /** Runs an installed package's binary. */
  exec: string;
  /** The command with which CI installs. */
  install: string;
  /** The lockfile that `install` holds to. */
  lockfile?: string;
}

export function findPackageManager(root: string, top: string): PackageManager {
  const home = workspaceOf(root, top) ?? root;
  // CI never sees a lockfile that git ignores.
  const isShared = (file: string): boolean =>
    isTaken(home, file) && !git(home, ["ls-files", "--others", "--ignored", "--exclude-standard", "--", file]);
  const names = Object.keys(NODE_MANAGERS) as PackageManager["name"][];
  const declared = String(manifestOf(home, "package.json").packageManager).split("@")[0];
  const name =
    names.find((each) => each === declared) ??
    names.find((each) => NODE_MANAGERS[each].lockfiles.some((file) => isTaken(home, file))) ??
    "npm";

  const { lockfiles, exec } = NODE_MANAGERS[name];
  const lockfile = lockfiles.find(isShared);
  if (!lockfile) return { name, exec, install: `${name} install` };
  if (name === "npm") return { name, exec, lockfile, install: "npm ci" };
  const isModernYarn = name === "yarn" && /^__metadata:/m.test(textIn(home, lockfile));
  return { name, exec, lockfile, install: `${name} install ${isModernYarn ? "--immutable" : "--frozen-lockfile"}` };
}

/** The folder above the root that lists it as a workspace, and so holds its lockfile. */
function workspaceOf(root: string, top: string): string | undefined {
  for (let at = root; at !== top; ) {
    at = dirname(at);
    const { packages } = manifestOf(at, "pnpm-workspace.yaml");
    const patterns = packages ? texts(packages) : nodeWorkspaces(manifestOf(at, "package.json"));
    if (memberTest(patterns)(pathInside(at, root) ?? "")) return at;
  }
  return undefined;
}

function manifestOf(folder: string, file: string): Record<string, unknown> {
  const mapping = (file.endsWith(".json") ? readJsonFile : readYamlFile)(Buffer.from(textIn(folder, file)));
  return "cause" in mapping ? {} : mapping.data;
}
