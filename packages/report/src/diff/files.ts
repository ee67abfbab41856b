import { SOURCES_FOLDER, sourcePath } from "@skillpress/model/layout";
import { compareText } from "@skillpress/model/text";
import type { Snapshot } from "./snapshot.ts";
import { mayHoldVersion, withoutVersions } from "./versionless.ts";

export interface FileChange {
  path: string;
  change: "added" | "removed" | "changed" | "mode";
}

/** The source paths whose files differ, but only in a version or in how they were saved. */
export function versionOnlyChanges(old: Snapshot, next: Snapshot): Set<string> {
  const versionOnly = sourcesOf(old).filter((source) => {
    const path = sourcePath(source);
    if (!mayHoldVersion(path) || !next.hashes.has(path) || old.hashes.get(path) === next.hashes.get(path)) return false;
    return withoutVersions(path, old.text(path)) === withoutVersions(path, next.text(path));
  });
  return new Set(versionOnly);
}

/** Scripts and assets. A compiled file's changes are its atoms'. */
export function diffFiles(old: Snapshot, next: Snapshot, versionOnly: ReadonlySet<string>): FileChange[] {
  const compiled = new Set([...old.atoms, ...next.atoms].map(({ source }) => source.path));
  const changeOf = (source: string): FileChange["change"] | undefined => {
    const path = sourcePath(source);
    if (!old.hashes.has(path)) return "added";
    if (!next.hashes.has(path)) return "removed";
    if (old.hashes.get(path) !== next.hashes.get(path) && !versionOnly.has(source)) return "changed";
    const modes = [old.isExecutable(path), next.isExecutable(path)];
    return modes.includes(true) && modes.includes(false) ? "mode" : undefined;
  };
  return [...new Set([...sourcesOf(old), ...sourcesOf(next)])].sort(compareText).flatMap((path) => {
    const change = compiled.has(path) ? undefined : changeOf(path);
    return change ? { path, change } : [];
  });
}

function sourcesOf({ hashes }: Snapshot): string[] {
  const prefix = `${SOURCES_FOLDER}/`;
  return [...hashes.keys()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
}
