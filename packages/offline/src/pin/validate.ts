import { uniqueBy } from "@skillpress/model/collections";
import { orderPins, type Pin, toPin } from "@skillpress/model/formats/pins";
import type { Build } from "@skillpress/runtime/build";
import { evidenceChecker } from "./evidence.ts";
import { anchorChecker } from "./existence.ts";
import { type Proposal, signalKey } from "./read-lists.ts";

export interface PinResult {
  pinned: Pin[];
  dropped: { anchor: string; reason: string }[];
  /** The signals that no kept nomination gives. */
  uncovered: string[];
}

interface Request {
  project: string;
  nominations: readonly Proposal[];
  signals: readonly string[];
}

/** Keeps each anchor that exists, and that at least one nomination backs with a real place in the project. */
export function validateNominations(build: Build, { project, nominations, signals }: Request): PinResult {
  const checkAnchor = anchorChecker(build);
  const checkEvidence = evidenceChecker(project);
  const pinned: Pin[] = [];
  const dropped: PinResult["dropped"] = [];
  const covered = new Set<string>();
  for (const nomination of nominations) {
    const { anchor, evidence, signal } = nomination;
    const atom = checkAnchor(nomination);
    const faults = [evidence].flat().map(checkEvidence);
    if (typeof atom === "string") dropped.push({ anchor, reason: atom });
    else if (faults.every(Boolean)) dropped.push({ anchor, reason: faults[0] ?? "The nomination has no evidence." });
    else {
      pinned.push(toPin(atom));
      for (const name of [signal].flat()) covered.add(signalKey(name));
    }
  }
  return {
    pinned: orderPins(pinned),
    dropped: uniqueBy(dropped, ({ anchor, reason }) => `${anchor}\n${reason}`),
    uncovered: uniqueBy(signals, signalKey).filter((signal) => !covered.has(signalKey(signal))),
  };
}
