import { relative, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { BuildRequest } from "@skillpress/compiler/build";
import { type ConfigEntry, realRoot } from "@skillpress/compiler/repo";
import { type Round, watch } from "@skillpress/compiler/watch";
import { errorMessage } from "@skillpress/model/error";
import { configuredPlugins } from "./configured.ts";
import { fileStamp } from "./import-module.ts";
import { type LoadedPlugins, loadPlugins } from "./load.ts";

const POLL_MS = 250;
/** A module that fails to load does not say what it imports, so there is nothing to watch. */
const RETRY_MS = 1000;

/** As `watch`, and starts afresh whenever the list of plugins or their code changes. */
export async function* watchWithPlugins(request: BuildRequest, signal: AbortSignal): AsyncGenerator<Round> {
  const root = realRoot(request.root ?? ".");
  let isFirst = true;
  let changed: string[] = [];
  let failure: string | undefined;
  while (!signal.aborted) {
    let entries: ConfigEntry[];
    let loaded: LoadedPlugins;
    try {
      ({ entries } = await configuredPlugins(root));
      loaded = await loadPlugins(root, entries);
    } catch (error) {
      if (errorMessage(error) !== failure) yield { error, isFirst, changed, seconds: 0 };
      [isFirst, failure] = [false, errorMessage(error)];
      await sleep(RETRY_MS);
      continue;
    }
    const session = new AbortController();
    const changes = nextChange(root, entries, loaded, () => signal.aborted || session.signal.aborted)
      // Loading again reports what cannot be read.
      .catch(() => [])
      .finally(() => session.abort());
    try {
      for await (const round of watch({ ...request, passes: loaded.passes }, session.signal)) {
        yield round.isFirst ? { ...round, isFirst, changed } : round;
      }
    } finally {
      session.abort();
    }
    [isFirst, failure, changed] = [false, undefined, await changes];
  }
}

/** Polls, since the code may lie in any folder, ignored or outside the repo. */
async function nextChange(
  root: string,
  entries: ConfigEntry[],
  { files }: LoadedPlugins,
  isOver: () => boolean,
): Promise<string[]> {
  const names = (list: ConfigEntry[]): string => list.map(({ text }) => text).join("\n");
  while (!isOver()) {
    await sleep(POLL_MS);
    const edited = [...files].flatMap(([path, stamp]) => (fileStamp(path) === stamp ? [] : relative(root, path)));
    if (edited.length > 0) return edited.map((path) => path.replaceAll(sep, "/"));
    const listed = (await configuredPlugins(root)).entries;
    if (names(listed) !== names(entries)) return [...new Set([...entries, ...listed].map(({ file }) => file))];
  }
  return [];
}
