import { posix } from "node:path";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { below, upwards } from "../paths.ts";
import type { Repo } from "../repo.ts";
import { go } from "./go.ts";
import { gradle, maven } from "./java.ts";
import { javascript } from "./javascript.ts";
import type { Ecosystem, Package } from "./package.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

const ECOSYSTEMS = [javascript, python, go, rust, maven, gradle];

/** Every package of the repo, linked to its workspace and to the others that it uses. */
export function findPackages(repo: Repo): Package[] {
  return ECOSYSTEMS.flatMap((ecosystem) => {
    const packages = readAll(repo, ecosystem);
    linkWorkspaces(packages);
    linkDependencies(packages);
    return packages;
  });
}

function readAll(repo: Repo, ecosystem: Ecosystem): Package[] {
  return [...repo.files].flatMap((manifest) => {
    if (!ecosystem.manifests.includes(posix.basename(manifest))) return [];
    const folder = posix.dirname(manifest);
    if (repo.find(folder, ...ecosystem.manifests) !== manifest) return [];
    // Those list what the docs or the tests of another package need.
    if (/(?:^|\/)(?:docs?|tests?)\/requirements\.txt$/.test(manifest)) return [];
    const declared = repo.parse(manifest, (text) => ecosystem.read(text, manifest, repo));
    if (!declared) return [];
    const dependencies = [...new Set(declared.dependencies)];
    return { ...declared, dependencies, ecosystem, manifest, folder, uses: [], usedBy: [] };
  });
}

function linkWorkspaces(packages: Package[]): void {
  const roots = new Map(
    packages.flatMap((root) =>
      root.members ? [[root.folder, { root, lists: memberTest(root.members.patterns) }]] : [],
    ),
  );
  for (const member of packages) {
    member.workspace = upwards(member.folder)
      .slice(1)
      .map((folder) => roots.get(folder))
      .find((each) => each?.lists(below(each.root.folder, member.folder)))?.root;
  }
}

function memberTest(patterns: string[]): (folder: string) => boolean {
  const clean = patterns.map((pattern) => pattern.replace(/^(!?)\.\//, "$1").replace(/\/$/, "")).flatMap(expandBraces);
  const isGlob = (pattern: string): boolean => /[*?[!]/.test(pattern);
  const named = new Set(clean.filter((pattern) => !isGlob(pattern)));
  // Matching a file in the folder stops `packages/*` from matching all that is below a package.
  const globs = patternMatcher(clean.filter(isGlob).map((pattern) => `${pattern.replace(/^!?/, "$&/")}/.manifest`));
  return (folder) => named.has(folder) || globs.ignores(`${folder}/.manifest`);
}

function expandBraces(pattern: string): string[] {
  const [, before, choices, after] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(pattern) ?? [];
  return choices ? choices.split(",").map((choice) => `${before}${choice}${after}`) : [pattern];
}

function linkDependencies(packages: Package[]): void {
  const inWorkspace = (each: Package, name = each.name): string => `${(each.workspace ?? each).folder}\n${name}`;
  const siblings = new Map(packages.map((each) => [inWorkspace(each), each]));
  const byName = new Map(packages.toReversed().map((each) => [each.name, each]));
  for (const user of packages) {
    for (const name of user.dependencies) {
      const used = siblings.get(inWorkspace(user, name)) ?? byName.get(name);
      if (!used || used === user) continue;
      user.uses.push(used);
      used.usedBy.push(user);
    }
  }
}
