import { type GeneratedRecord, readGeneratedRecord } from "@skillpress/model/formats/generated";
import { GENERATED_RECORD_FILE } from "@skillpress/model/layout";
import { ancestors, baseName, childPath, folderOf, isWithin, pathBelow } from "./paths.ts";

/** Why a file is left out. */
export const GENERATED = "written by `skillpress generate`";

/** What `generate` has written in a tree, by the records that it left there. */
export class GeneratedFiles {
  /** By folder. */
  readonly records = new Map<string, GeneratedRecord>();

  add(folder: string, record: Uint8Array): void {
    this.records.set(folder, readGeneratedRecord(record, childPath(folder, GENERATED_RECORD_FILE)));
  }

  /** Whether a path is a host's package, or lies in one. */
  isInPackage(path: string): boolean {
    if (this.records.size === 0) return false;
    return [path, ...ancestors(path)].some((at) => this.records.get(folderOf(at))?.hosts.has(baseName(at)));
  }

  /** The files outside packages that are generated whole. */
  outputs(): string[] {
    return [...this.records].flatMap(([folder, { hosts, files }]) =>
      [...files].flatMap(([path, { partial }]) =>
        partial || hosts.has(path.split("/", 1).join()) ? [] : childPath(folder, path),
      ),
    );
  }

  /**
   * What a generated file, or those in a folder, were made from, and the repo that holds those. That is the nearest
   * folder around the record in which they exist.
   */
  origin(path: string, exists: (path: string) => boolean): { root: string; sources: string[] } | undefined {
    for (const [folder, { files }] of this.records) {
      if (!isWithin(folder, path)) continue;
      const below = pathBelow(folder, path);
      const made = [...files].flatMap(([file, { source, partial }]) =>
        source && !partial && isWithin(below, file) ? source : [],
      );
      for (const root of made.length > 0 ? [folder, ...ancestors(folder)] : []) {
        const sources = [...new Set(made)].map((source) => childPath(root, source)).filter(exists);
        if (sources.length > 0) return { root, sources };
      }
    }
    return undefined;
  }
}
