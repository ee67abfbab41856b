import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, JOURNAL_FILE, MANIFEST_FILE } from "@skillpress/model/layout";
import { type Artifact, hashOf } from "../../emit/artifact.ts";
import { secondThread } from "../threads/second-thread.ts";
import { CHANGE_TIME, hasMode, MODE, matchesStat, STAT_LENGTH, statAt } from "./file-stat.ts";
import { splitPaths } from "./joined-paths.ts";
import { hashAt, joinedPathsOf, type OutputIndex, TOO_RECENT } from "./output-index.ts";

const [UNKNOWN, UNTOUCHED, TOUCHED] = [0, 1, 2];
/** With fewer files, the work is done before another thread could start. */
const FILES_FOR_TWO_THREADS = 5000;

export interface ScanTask {
  out: string;
  paths: Uint8Array;
  stats: Float64Array;
  verdicts: Uint8Array;
}

/** The second thread's share. It starts from the far end, and the main thread never waits for it. */
export function scanFromEnd({ out, paths, stats, verdicts }: ScanTask): void {
  const files = splitPaths(paths);
  for (let row = files.length - 1; row >= 0 && verdicts[row] === UNKNOWN; row--) {
    verdicts[row] = matchesStat(`${out}/${files[row]}`, stats, row) ? UNTOUCHED : TOUCHED;
  }
}

/** Finds which files of a build folder are still as its output index has them. Begun early, it is ready when needed. */
export class OutputScan {
  readonly #verdicts: Uint8Array;

  constructor(
    private readonly out: string,
    readonly outputIndex: OutputIndex,
  ) {
    const { paths, stats } = outputIndex;
    this.#verdicts = new Uint8Array(new SharedArrayBuffer(paths.length));
    if (paths.length >= FILES_FOR_TWO_THREADS) {
      secondThread()?.postMessage({
        scan: { out, paths: joinedPathsOf(outputIndex), stats, verdicts: this.#verdicts },
      });
    }
  }

  /** Whether the folder holds the whole build, and nothing that an interrupted one left behind. */
  findsAllInOrder(): boolean {
    return (
      this.outputIndex.paths.every((_, row) => this.#isUntouched(row) || this.#isRecentAndSame(row)) &&
      this.isCurrent() &&
      !readdirSync(this.out).some((name) => name.startsWith(".skillpress-"))
    );
  }

  /** Whether any file that has been looked at so far was changed by another program. */
  hasFoundDamage(): boolean {
    const { stats } = this.outputIndex;
    for (let row = this.#verdicts.indexOf(TOUCHED); row >= 0; row = this.#verdicts.indexOf(TOUCHED, row + 1)) {
      if (statAt(stats, row)[CHANGE_TIME] !== TOO_RECENT) return true;
    }
    return false;
  }

  /** Whether, at this moment, no other build has written to the folder since the output index was drawn up. */
  isCurrent(): boolean {
    const { paths, stats } = this.outputIndex;
    const holds = (path: string): boolean => {
      const row = paths.lastIndexOf(path);
      return matchesStat(`${this.out}/${path}`, stats, row) || this.#isRecentAndSame(row);
    };
    return (
      holds(CHECKSUMS_FILE) &&
      holds(MANIFEST_FILE) &&
      !lstatSync(`${this.out}/${JOURNAL_FILE}`, { throwIfNoEntry: false })
    );
  }

  /** Whether the file in a row is known to be the artifact already. */
  vouchesFor(row: number, artifact: Artifact): boolean {
    const { stats } = this.outputIndex;
    if (hashAt(this.outputIndex, row) !== hashOf(artifact) || !this.#isUntouched(row)) return false;
    return hasMode(stats[row * STAT_LENGTH + MODE] as number, artifact.executable);
  }

  #isUntouched(row: number): boolean {
    const { paths, stats } = this.outputIndex;
    this.#verdicts[row] ||= matchesStat(`${this.out}/${paths[row]}`, stats, row) ? UNTOUCHED : TOUCHED;
    return this.#verdicts[row] === UNTOUCHED;
  }

  #isRecentAndSame(row: number): boolean {
    const { paths, stats } = this.outputIndex;
    const [file, stat] = [`${this.out}/${paths[row]}`, statAt(stats, row)];
    if (stat[CHANGE_TIME] !== TOO_RECENT) return false;
    try {
      return lstatSync(file).mode === stat[MODE] && sha256(readFileSync(file)) === hashAt(this.outputIndex, row);
    } catch {
      return false;
    }
  }
}
