import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { sha256 } from "@skillpress/model/hash";
import { CHECKSUMS_FILE, JOURNAL_FILE, MANIFEST_FILE } from "@skillpress/model/layout";
import { type Artifact, hashOf } from "../emit/artifact.ts";
import { type Ledger, TOO_RECENT } from "./ledger.ts";
import { startSecondThread } from "./second-thread.ts";
import { bearsStamp, CHANGE_TIME, hasMode, MODE, type Stamp, stampAt } from "./stamp.ts";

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
  #rows: Map<string, number> | undefined;

  constructor(
    private readonly out: string,
    readonly ledger: Ledger,
  ) {
    const { paths, stamps } = ledger;
    this.#verdicts = new Uint8Array(new SharedArrayBuffer(paths.length));
    if (paths.length >= FILES_FOR_TWO_THREADS) {
      startSecondThread({ inspect: { out, paths: paths.join("\0"), stamps, verdicts: this.#verdicts } });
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

  /** Each file's row in the ledger. */
  get rows(): ReadonlyMap<string, number> {
    if (!this.#rows) {
      this.#rows = new Map();
      for (const path of this.ledger.paths) this.#rows.set(path, this.#rows.size);
    }
    return this.#rows;
  }

  /** The stamp of the file at a path, if that file is known to be the artifact already. */
  vouchFor(path: string, artifact: Artifact): Stamp | undefined {
    const row = this.rows.get(path);
    if (row === undefined || this.ledger.hashes[row] !== hashOf(artifact) || !this.#isUntouched(row)) return undefined;
    const stamp = stampAt(this.ledger.stamps, row);
    return hasMode(stamp[MODE] as number, artifact.executable) ? stamp : undefined;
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
