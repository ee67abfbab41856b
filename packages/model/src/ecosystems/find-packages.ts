import { posix } from "node:path";
import { below, upwards } from "../folder-paths.ts";
import type { Ecosystem, Package, RepoFiles } from "./ecosystem.ts";
import { ECOSYSTEMS } from "./table.ts";
import { memberTest } from "./workspace-members.ts";

/** Every package of the repo, linked to its workspace and to the others that it uses. */
export function findPackages(repo: RepoFiles): Package[] {
  return ECOSYSTEMS.flatMap((ecosystem) => {
    const packages = readAll(repo, ecosystem);
    linkWorkspaces(packages);
    linkDependencies(packages);
    return packages;
  });
}

function readAll(repo: RepoFiles, ecosystem: Ecosystem): Package[] {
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
