import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { sha256 } from "@skillpress/model/hash";
import { freshImport } from "fresh-import";

export interface ImportedModule {
  exported: unknown;
  /** The module and those of its own that it imports, each with its `fileStamp`. */
  files: Map<string, string>;
  /** Of the code in those files. */
  digest: string;
}

/** Runs a module as it is on disk now, even if it has run before. */
export async function importModule(file: string): Promise<ImportedModule> {
  const started = Date.now();
  const { exported, paths } = await evaluate(file);
  const files = new Map(paths.map((path) => [path, fileStamp(path)]));
  const digest = sha256(paths.map((path) => sha256(readFileSync(path))).join());
  // After a save in the meantime, the cache would keep the old code's work under the new code's digest.
  const ended = Date.now();
  const wasSaved = paths.map((path) => statSync(path).ctimeMs).some((time) => time >= started && time <= ended);
  return wasSaved ? importModule(file) : { exported, files, digest };
}

/** Differs once a file is edited, replaced or removed. */
export function fileStamp(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ino}` : "";
}

async function evaluate(file: string): Promise<{ exported: unknown; paths: string[] }> {
  // fresh-import follows `import`. What `require` loads shows in its cache, and is dropped from there for next time.
  const { cache } = createRequire(file);
  // An import that failed goes on loading, and leaves modules there that have yet to run.
  const before = new Set(Object.keys(cache).filter((path) => cache[path]?.loaded));
  const required = (): string[] => Object.keys(cache).filter((path) => !before.has(path) && !path.endsWith(".node"));
  try {
    // It also puts the URL in a query, where these two would not survive.
    const imported = await freshImport(pathToFileURL(file).href.replaceAll("&", "%26").replaceAll("'", "%27"));
    if (!imported) throw new Error("plugins need Node 20.6 or later");
    const exported = (imported.result as { default?: unknown }).default;
    return { exported, paths: [...new Set([file, ...imported.dependencies, ...required()])].sort() };
  } finally {
    for (const path of required()) delete cache[path];
  }
}
