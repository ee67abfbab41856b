import { posix } from "node:path";
import type { Package } from "@skillpress/model/ecosystems/ecosystem";
import { findPackages } from "@skillpress/model/ecosystems/find-packages";
import { upwards } from "@skillpress/model/folder-paths";
import { compareText, plural } from "@skillpress/model/text";
import { isCode } from "./languages.ts";
import { Repo } from "./repo.ts";

export interface Scope {
  path: string;
  /** The nearest folder above that has an AGENTS.md, or else the root. Null for the root itself. */
  parent: string | null;
  /** Whether the folder has an AGENTS.md. */
  exists: boolean;
  reason: string;
}

/** Files of code below which a folder is too small for instructions of its own. */
const LEAST_APART = 3;
const LEAST_MEMBER = 10;
const LEAST_SHARED = 3;
const SAMPLES = /(?:^|\/)(?:examples?|samples?|templates?|demos?|tests?|assets)(?:\/|$)/;

export function listScopes(root: string): { scopes: Scope[]; problems: { path: string; message: string }[] } {
  const repo = new Repo(root);
  const scopes = findScopes(repo, findPackages(repo));
  return { scopes, problems: [...repo.problems].map(([path, message]) => ({ path, message })) };
}

/** The folders that have an AGENTS.md or merit one, in the order of their paths. */
export function findScopes(repo: Repo, packages: readonly Package[]): Scope[] {
  const sizes = new Map<string, number>();
  for (const { path, language } of repo.sources) {
    if (isCode(language))
      for (const folder of upwards(posix.dirname(path))) sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
  }
  const reasons = new Map([[".", "the repository's root"]]);
  for (const each of packages) {
    const reason = !SAMPLES.test(each.folder) && meritOf(each, sizes.get(each.folder) ?? 0);
    if (reason && !reasons.has(each.folder)) reasons.set(each.folder, reason);
  }
  for (const path of repo.files) {
    const [folder, name] = [posix.dirname(path), posix.basename(path)];
    if (name === "AGENTS.md") reasons.set(folder, "has an AGENTS.md");
    else if (name === "CLAUDE.md" && !reasons.has(folder) && !SAMPLES.test(folder))
      reasons.set(folder, "has a CLAUDE.md");
  }
  const hasFile = (folder: string): boolean => repo.find(folder, "AGENTS.md") !== undefined;
  return [...reasons]
    .sort(([a], [b]) => Number(b === ".") - Number(a === ".") || compareText(a, b))
    .map(([path, reason]) => ({
      path,
      parent: path === "." ? null : (upwards(path).slice(1).find(hasFile) ?? "."),
      exists: hasFile(path),
      reason,
    }));
}

function meritOf({ workspace, ecosystem, usedBy }: Package, files: number): string | undefined {
  const size = plural(files, "source file");
  if (files < LEAST_APART) return undefined;
  if (!workspace) return `a separate ${ecosystem.name} project with ${size}`;
  if (usedBy.length >= LEAST_SHARED) return `a workspace member with ${size}, used by ${usedBy.length} others`;
  return files >= LEAST_MEMBER ? `a workspace member with ${size}` : undefined;
}
