import { posix } from "node:path";
import { readJsonFile } from "@skillpress/compiler/config";
import { ancestors, type Corpus, childPath, folderOf } from "@skillpress/compiler/repo";
import { append, isRecord } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";

const FILES = HOSTS["claude-code"].plugin;

/** What a user can install by itself: the plugins that a repo's manifests and marketplaces describe. */
export class Plugins {
  /** The plugins that a folder or file comes with. */
  readonly #at = new Map<string, string[]>();
  readonly #dependencies = new Map<string, string[]>();
  /** The file in which each plugin would declare a dependency. */
  readonly manifests = new Map<string, string>();

  constructor(corpus: Corpus) {
    const read = (file: string): { path: string; folder: string; data: Record<string, unknown> }[] =>
      corpus
        .paths()
        .filter((path) => `/${path}`.endsWith(`/${file}`))
        .flatMap((path) => {
          const json = readJsonFile(corpus.read(path) ?? new Uint8Array());
          return "data" in json ? { path, folder: folderOf(folderOf(path)), data: json.data } : [];
        });
    for (const { path, folder, data } of read(FILES.marketplace)) {
      for (const entry of [data.plugins].flat().filter(isRecord)) {
        if (typeof entry.name !== "string" || typeof entry.source !== "string") continue;
        const home = below(folder, entry.source);
        // Plugins that share the marketplace's own folder are told apart by what they list.
        const listed = home === folder ? [entry.skills, entry.agents, entry.commands].flat().filter(isText) : [];
        this.#add(entry.name, path, entry, listed.length > 0 ? listed.map((part) => below(home, part)) : [home]);
      }
    }
    for (const { path, folder, data } of read(FILES.manifest)) {
      this.#add(corpus.place(path).plugin?.name ?? folder, path, data, [folder]);
    }
  }

  /** Those of the nearest folder that is a plugin's. */
  holding(path: string): string[] {
    const [nearest] = [path, ...ancestors(path), ""]
      .filter((at) => this.#at.has(at))
      .sort((a, b) => b.length - a.length);
    return nearest === undefined ? [] : (this.#at.get(nearest) ?? []);
  }

  /** A plugin, and all that is installed with it. */
  installedWith(name: string): Set<string> {
    const installed = new Set([name]);
    for (const each of installed) for (const needed of this.#dependencies.get(each) ?? []) installed.add(needed);
    return installed;
  }

  #add(name: string, manifest: string, { dependencies }: Record<string, unknown>, paths: string[]): void {
    this.manifests.set(name, manifest);
    for (const path of paths) append(this.#at, path, name);
    const listed = isRecord(dependencies) ? Object.keys(dependencies) : [dependencies].flat();
    for (const needed of listed.map((each) => (isRecord(each) ? each.name : each)).filter(isText))
      append(this.#dependencies, name, needed.replace(/(?<=.)@.*/, ""));
  }
}

function below(folder: string, path: string): string {
  return posix.join(childPath(folder, path), ".").replace(/^\.$|\/$/, "");
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}
