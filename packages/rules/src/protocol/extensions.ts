import { baseName, folderOf, isCompanion, pathBelow } from "@skillpress/compiler/repo";
import { isRecord, oncePerObject } from "@skillpress/model/collections";
import { INSTRUCTION_FILES } from "@skillpress/model/hosts/table";
import { EXTENSION_NAMES, type ExtensionName } from "../options.ts";
import type { CheckedFile, Repo } from "../repo.ts";

export const TRACKING_KEYS = ["repo", "branch", "commit", "committed_at", "stale_since"];

const KEYS: Record<ExtensionName, string[]> = {
  include: ["name", "description", "triggers", "requires", "runtime", "version", "draft", "ondemand"],
  lazyload: ["subject", "index", "libraries"],
  tracking: [...TRACKING_KEYS, "title", "created_at", "updated_at", "source"],
  errata: ["errata"],
};

/** The extensions that a file's keys activate, and those that are expected of it. */
export function activeExtensions(file: CheckedFile, repo: Repo): Set<ExtensionName> {
  const isActive = (name: ExtensionName): boolean =>
    isUsed(name, file, repo) || (repo.expectExtensions.has(name) && canBeExpected(name, file));
  return new Set(EXTENSION_NAMES.filter(isActive));
}

/** The top-level keys of the file's active extensions. */
export function protocolKeys(file: CheckedFile, repo: Repo): Set<string> {
  return new Set([...activeExtensions(file, repo)].flatMap((name) => KEYS[name]));
}

/** Allowed by flag or configuration, or named in code style (`key`, `key:`, `key: value`) in the owning SKILL.md. */
export function isDeclaredExtra(key: string, file: CheckedFile, repo: Repo): boolean {
  if (repo.allowExtra.has(key)) return true;
  const text = repo.files.get(file.place.skill ?? "")?.lines.text ?? "";
  return text.includes(`\`${key}\``) || text.includes(`\`${key}:`);
}

/** The keys of a file that are neither the protocol's nor declared as extras. */
export function undeclaredKeys(file: CheckedFile, repo: Repo): string[] {
  const allowed = protocolKeys(file, repo);
  return Object.keys(file.data).filter((key) => !allowed.has(key) && !isDeclaredExtra(key, file, repo));
}

function isUsed(name: ExtensionName, file: CheckedFile, repo: Repo): boolean {
  const { data } = file;
  switch (name) {
    case "include":
      return file.place.role === "skill" && isRecord(data.triggers);
    case "lazyload":
      if (Array.isArray(data.index) && data.index.length > 0 && data.index.every(isRecord)) return true;
      return isReference(file) && ("subject" in data || "index" in data);
    case "tracking":
      return !isHosted(file) && TRACKING_KEYS.some((key) => key in data) && tracksDocuments(repo);
    case "errata":
      return "errata" in data;
  }
}

function canBeExpected(name: ExtensionName, file: CheckedFile): boolean {
  switch (name) {
    case "include":
      return file.place.role === "skill";
    case "lazyload":
      return isReference(file) && !isCompanion(file.path);
    case "tracking":
      return !isSource(file) && !isCompanion(file.path) && !isHostMemory(file);
    case "errata":
      // Its absence says that a file is clean.
      return false;
  }
}

export function isReference({ path, place }: CheckedFile): boolean {
  return place.skill !== undefined && /^references\//i.test(pathBelow(folderOf(place.skill), path));
}

function isHosted({ place: { role } }: CheckedFile): boolean {
  return role === "skill" || role === "agent" || role === "command";
}

/** Git records the history of these, so they need no stamp. */
function isSource(file: CheckedFile): boolean {
  return isHosted(file) || file.place.skill !== undefined || file.role === "atom" || file.cards.length > 0;
}

function isHostMemory({ path }: CheckedFile): boolean {
  return INSTRUCTION_FILES.includes(baseName(path));
}

/** Any plan or note may have a `repo`, `branch` or `commit`. Only the other two keys show that the protocol is meant. */
const tracksDocuments = oncePerObject((repo: Repo): boolean => {
  const isStamped = (file: CheckedFile): boolean => {
    const keys = TRACKING_KEYS.filter((key) => key in file.data);
    return !isHosted(file) && keys.length > 1 && (keys.includes("committed_at") || keys.includes("stale_since"));
  };
  return repo.expectExtensions.has("tracking") || [...repo.files.values()].some(isStamped);
});
