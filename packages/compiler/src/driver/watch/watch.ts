import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { errorMessage } from "@skillpress/model/error";
import { CHECKSUMS_FILE } from "@skillpress/model/layout";
import type { BuildOutcome } from "../../api.ts";
import { Memos } from "../../memos.ts";
import { Builder } from "../builder.ts";
import { changedFiles, type Inputs, inputsHold } from "../cache/inputs.ts";
import { RememberingFileSystem } from "../cache/remembering-file-system.ts";
import type { BuildRequest } from "../request.ts";
import { EventQueue } from "./event-queue.ts";
import { FolderWatcher } from "./folder-watcher.ts";
import { warmUp } from "./warm-up.ts";

/** Shared and network folders send no events, so the inputs are also polled, for a small share of the time. */
const POLL = { shortestMs: 1000, restPerMsOfWork: 50, longestMs: 30_000 };
/** With more events than this, such as from a checkout, it is quicker to read everything again. */
const PATHS_IN_AN_EDIT = 20;

type Outcome<Result = BuildOutcome> = { result: Result; error?: undefined } | { result?: undefined; error: unknown };

/** One build of a watch session. */
export type Round = Outcome & {
  isFirst: boolean;
  /** The source files that were edited, added or removed since the round before. */
  changed: string[];
  seconds: number;
};

/** Builds, and again after each change, until the signal ends it. A round that changes nothing is not reported. */
export async function* watch(request: BuildRequest, signal: AbortSignal): AsyncGenerator<Round> {
  const builder = new Builder(request, new Memos(true));
  const { root, out } = builder;
  const events = new EventQueue(signal);
  const watcher = new FolderWatcher(root, (path) => events.add(path));
  const fileSystem = watcher.watching(builder.fileSystem);
  const memory = new RememberingFileSystem(fileSystem);

  const attempt = async <Result>(building: Promise<Result>): Promise<Outcome<Result> & { inputs: Inputs }> => {
    const outcome = await building.then(
      (result) => ({ result }),
      (error) => ({ error }),
    );
    return { ...outcome, inputs: builder.inputs };
  };
  const isStale = ({ result, inputs }: Outcome & { inputs: Inputs }, touched: Set<string>): boolean =>
    // What stopped a build, such as a full disk, may be no input. Nor are all the files that a review reads.
    !result ||
    (request.review !== undefined && [...touched].some((path) => isFile(join(root, path)))) ||
    (result.files !== undefined && !existsSync(join(out, CHECKSUMS_FILE))) ||
    wasRead(inputs, touched) ||
    !inputsHold(inputs, fileSystem);

  try {
    let started = performance.now();
    const seconds = (): number => (performance.now() - started) / 1000;
    const first = await attempt(builder.build(memory));
    let last: Outcome & { inputs: Inputs } = first;
    yield { ...last, isFirst: true, changed: [], seconds: seconds() };
    if (last.result?.files?.written !== 0) builder.save();
    builder.scanAhead();
    // Once for each change, since on some file systems every file always looks damaged.
    let mayMend = false;
    const isIdle = (): boolean => events.isEmpty && !signal.aborted;
    if (first.result) await warmUp(first.result, () => builder.rehearse(memory), isIdle);
    for (let patience = POLL.shortestMs; ; ) {
      const touched = await events.next(patience);
      if (signal.aborted) return builder.save();
      started = performance.now();
      const isMending: boolean = mayMend && touched.size === 0 && builder.hasFoundDamage;
      const mustBuild = isMending || isStale(last, touched);
      patience = Math.min(POLL.longestMs, Math.max(POLL.shortestMs, 1000 * seconds() * POLL.restPerMsOfWork));
      const isEdit = touched.size <= PATHS_IN_AN_EDIT && wasRead(last.inputs, touched);
      if (isEdit) for (const path of touched) memory.forget(path);
      else if (mustBuild || touched.size > 0) memory.forget();
      if (!mustBuild) continue;
      // A change that sent no event may have been the root itself being replaced.
      if (touched.size === 0) watcher.forget();
      const next = await attempt(builder.revise(memory).then((revised) => revised ?? builder.build(memory)));
      const changed = next.result && last.result ? changedFiles(last.inputs, next.inputs) : [];
      if (changed.length > 0 || isNews(last, next)) yield { ...next, isFirst: false, changed, seconds: seconds() };
      last = next;
      mayMend = !isMending;
      builder.scanAhead();
    }
  } finally {
    watcher.forget();
  }
}

function wasRead(inputs: Inputs, touched: ReadonlySet<string>): boolean {
  return inputs.some(([question, path]) => question === "read" && touched.has(path));
}

function isNews(last: Outcome, { result, error }: Outcome): boolean {
  if (!result || !last.result) return errorMessage(error) !== errorMessage(last.error);
  const { written = 0, removed = 0 } = result.files ?? {};
  return written + removed > 0 || !isDeepStrictEqual(result.diagnostics, last.result.diagnostics);
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}
