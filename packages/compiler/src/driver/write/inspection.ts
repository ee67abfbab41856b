import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, JOURNAL_FILE, MANIFEST_FILE } from "@skillpress/model/layout";
import { type Artifact, hashOf } from "../../emit/artifact.ts";
import { secondThread } from "../threads/second-thread.ts";
import { type Ledger, TOO_RECENT } from "./ledger.ts";
import { bearsStamp, CHANGE_TIME, hasMode, MODE, STAMP_LENGTH, stampAt } from "./stamp.ts";

const [UNKNOWN, UNTOUCHED, TOUCHED] = [0, 1, 2];
/** With fewer files, the work is done before another thread could start. */
const FILES_FOR_TWO_THREADS = 5000;

export interface InspectionTask {
  out: string;
  /** Joined by NUL, since one string crosses to a thread much faster than many. */
  paths: string;
  stamps: Float64Array;
  verdicts: Uint8Array;
}

/** The second thread's share. It starts from the far end, and the main thread never waits for it. */
export function inspectFromEnd({ out, paths, stamps, verdicts }: InspectionTask): void {
  const files = paths.split("\0");
  for (let row = files.length - 1; row >= 0 && verdicts[row] === UNKNOWN; row--) {
    verdicts[row] = bearsStamp(`${out}/${files[row]}`, stamps, row) ? UNTOUCHED : TOUCHED;
  }
}

/** Finds which files of a build folder are still as its ledger has them. Begun early, it is ready when needed. */
export class Inspection {
  readonly #verdicts: Uint8Array;

  constructor(
    private readonly out: string,
    readonly ledger: Ledger,
  ) {
    const { paths, stamps } = ledger;
    this.#verdicts = new Uint8Array(new SharedArrayBuffer(paths.length));
    if (paths.length >= FILES_FOR_TWO_THREADS) {
      secondThread()?.postMessage({ inspect: { out, paths: paths.join("\0"), stamps, verdicts: this.#verdicts } });
    }
  }

  /** Whether the folder holds the whole build, and nothing that an interrupted one left behind. */
  findsAllInOrder(): boolean {
    return (
      this.ledger.paths.every((_, row) => this.#isUntouched(row) || this.#isRecentAndSame(row)) &&
      this.isCurrent() &&
      !readdirSync(this.out).some((name) => name.startsWith(".skillpress-"))
    );
  }

  /** Whether any file that has been looked at so far was changed by another program. */
  hasFoundDamage(): boolean {
    const { stamps } = this.ledger;
    for (let row = this.#verdicts.indexOf(TOUCHED); row >= 0; row = this.#verdicts.indexOf(TOUCHED, row + 1)) {
      if (stampAt(stamps, row)[CHANGE_TIME] !== TOO_RECENT) return true;
    }
    return false;
  }

  /** Whether, at this moment, no other build has written to the folder since the ledger was drawn up. */
  isCurrent(): boolean {
    const { paths, stamps } = this.ledger;
    const holds = (path: string): boolean => {
      const row = paths.lastIndexOf(path);
      return bearsStamp(`${this.out}/${path}`, stamps, row) || this.#isRecentAndSame(row);
    };
    return (
      holds(CHECKSUMS_FILE) &&
      holds(MANIFEST_FILE) &&
      !lstatSync(`${this.out}/${JOURNAL_FILE}`, { throwIfNoEntry: false })
    );
  }

  /** Whether the file in a row is known to be the artifact already. */
  vouchesFor(row: number, artifact: Artifact): boolean {
    const { hashes, stamps } = this.ledger;
    if (hashes[row] !== hashOf(artifact) || !this.#isUntouched(row)) return false;
    return hasMode(stamps[row * STAMP_LENGTH + MODE] as number, artifact.executable);
  }

  #isUntouched(row: number): boolean {
    const { paths, stamps } = this.ledger;
    this.#verdicts[row] ||= bearsStamp(`${this.out}/${paths[row]}`, stamps, row) ? UNTOUCHED : TOUCHED;
    return this.#verdicts[row] === UNTOUCHED;
  }

  #isRecentAndSame(row: number): boolean {
    const { paths, hashes, stamps } = this.ledger;
    const [file, stamp] = [`${this.out}/${paths[row]}`, stampAt(stamps, row)];
    if (stamp[CHANGE_TIME] !== TOO_RECENT) return false;
    try {
      return lstatSync(file).mode === stamp[MODE] && sha256(readFileSync(file)) === hashes[row];
    } catch {
      return false;
    }
  }
}
