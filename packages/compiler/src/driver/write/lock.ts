import { lstatSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { threadId } from "node:worker_threads";
import { SkillpressError } from "@skillpress/model/error";
import { sha256 } from "@skillpress/model/hash";
import { isRunning } from "@skillpress/model/is-running";

const CLAIM = /^\.skillpress-lock-([0-9a-f]{8})-(\d+)-\d+$/;
const HEARTBEAT_MS = 1000;
/** For a holder that cannot be asked about: one on another machine, or whose process id has been reused. */
const SILENCE_MS = 30_000;

export interface Lock {
  /** Shows that the holder is still at work. Cheap enough to call for each file. */
  keepAlive(): void;
  /** The time by the file system's clock, which may differ from this machine's. */
  now(): number;
  isHeld(): boolean;
  release(): void;
}

/**
 * Waits until no other build is writing to the folder.
 *
 * Each build puts down a file named after itself, and holds the lock if it then sees no other live one. Unlike one
 * shared lock file, a dead build's claim can be deleted with no risk of deleting a newer claim in its place.
 */
export function lockFolder(folder: string): Lock {
  const host = sha256(hostname()).slice(0, 8);
  const ownName = `.skillpress-lock-${host}-${process.pid}-${threadId}`;
  const own = `${folder}/${ownName}`;
  const release = (): void => rmSync(own, { force: true });
  const hasRival = (): boolean =>
    readdirSync(folder).filter((name) => name !== ownName && sweepClaim(folder, name, host)).length > 0;
  const claim = (): boolean => {
    let held = false;
    try {
      writeFileSync(own, "", { flag: "wx" });
      held = !hasRival();
    } finally {
      if (!held) release();
    }
    return held;
  };

  // A claim under our own name is from a dead process that had our id.
  release();
  while (hasRival() || !claim()) {
    // A random wait, so that two builds which stepped back together do not meet again.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 + Math.random() * 50);
  }

  const isHeld = (): boolean => lstatSync(own, { throwIfNoEntry: false }) !== undefined;
  let lastBeat = Date.now();
  const keepAlive = (): void => {
    if (Math.abs(Date.now() - lastBeat) < HEARTBEAT_MS) return;
    lastBeat = Date.now();
    if (!isHeld()) throw lockLost(folder);
    utimesSync(own, lastBeat / 1000, lastBeat / 1000);
  };
  const now = (): number => {
    utimesSync(own, new Date(), new Date());
    return lstatSync(own).ctimeMs;
  };
  return { keepAlive, now, isHeld, release };
}

/** Whether the name is a live claim. A dead one is deleted. */
function sweepClaim(folder: string, name: string, ownHost: string): boolean {
  const [, host, pid] = CLAIM.exec(name) ?? [];
  const claim = pid && lstatSync(`${folder}/${name}`, { throwIfNoEntry: false });
  if (!claim) return false;
  if (Math.abs(Date.now() - claim.mtimeMs) < SILENCE_MS && (host !== ownHost || isRunning(Number(pid)))) return true;
  rmSync(`${folder}/${name}`, { force: true });
  return false;
}

function lockLost(folder: string): SkillpressError {
  return new SkillpressError("output-busy", `Another program took over ${folder} while this build was writing to it.`, {
    hint: "Run the build again.",
    exitCode: 2,
  });
}
