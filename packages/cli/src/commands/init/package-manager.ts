import { dirname } from "node:path";
import { readJsonFile, readYamlFile } from "@skillpress/compiler/config/read-mapping";
import { isRecord } from "@skillpress/model/collections";
import { git } from "@skillpress/model/git";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { pathInside } from "@skillpress/model/real-path";
import { isTaken, textIn } from "./change.ts";

export interface PackageManager {
  name: keyof typeof MANAGERS;
  /** Runs an installed package's binary. */
  exec: string;
  /** The command with which CI installs. */
  install: string;
  /** The lockfile that `install` holds to. */
  lockfile?: string;
}

/** npm is last, since a stray `npm install` leaves its lockfile in the repos of the others. */
const MANAGERS = {
  pnpm: { lockfiles: ["pnpm-lock.yaml"], exec: "pnpm exec", frozen: "pnpm install --frozen-lockfile" },
  yarn: { lockfiles: ["yarn.lock"], exec: "yarn run", frozen: "yarn install --frozen-lockfile" },
  bun: { lockfiles: ["bun.lock", "bun.lockb"], exec: "bun run", frozen: "bun install --frozen-lockfile" },
  npm: { lockfiles: ["package-lock.json", "npm-shrinkwrap.json"], exec: "npx", frozen: "npm ci" },
};

export function findPackageManager(root: string, top: string): PackageManager {
  const home = workspaceOf(root, top) ?? root;
  // CI never sees a lockfile that git ignores.
  const isShared = (file: string): boolean =>
    isTaken(home, file) && !git(home, ["ls-files", "--others", "--ignored", "--exclude-standard", "--", file]);
  const names = Object.keys(MANAGERS) as PackageManager["name"][];
  const declared = String(manifestOf(home, "package.json").packageManager).split("@")[0];
  const name =
    names.find((each) => each === declared) ??
    names.find((each) => MANAGERS[each].lockfiles.some((file) => isTaken(home, file))) ??
    "npm";

  const { lockfiles, exec, frozen } = MANAGERS[name];
  const lockfile = lockfiles.find(isShared);
  if (!lockfile) return { name, exec, install: `${name} install` };
  const isModernYarn = name === "yarn" && /^__metadata:/m.test(textIn(home, lockfile));
  return { name, exec, lockfile, install: isModernYarn ? "yarn install --immutable" : frozen };
}

/** The folder above the root that lists it as a workspace, and so holds its lockfile. */
function workspaceOf(root: string, top: string): string | undefined {
  for (let at = root; at !== top; ) {
    at = dirname(at);
    const { workspaces } = manifestOf(at, "package.json");
    const listed =
      manifestOf(at, "pnpm-workspace.yaml").packages ?? (isRecord(workspaces) ? workspaces.packages : workspaces);
    // Each pattern is aimed at a file, since one for a folder would match all that is below it.
    const patterns = (Array.isArray(listed) ? listed : []).map((pattern) =>
      String(pattern).replace(/^(!?)(?:\.\/)?(.*?)\/?$/, "$1/$2/package.json"),
    );
    if (patternMatcher(patterns).ignores(`${pathInside(at, root)}/package.json`)) return at;
  }
  return undefined;
}

function manifestOf(folder: string, file: string): Record<string, unknown> {
  const mapping = (file.endsWith(".json") ? readJsonFile : readYamlFile)(Buffer.from(textIn(folder, file)));
  return "cause" in mapping ? {} : mapping.data;
}
