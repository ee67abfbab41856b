import { setFlagsFromString } from "node:v8";

const COMMON = ["--max-inlined-bytecode-size-cumulative=0", "--semi-space-growth-factor=16"];

/**
 * By V8's version, since flags come and go and V8 prints an error for one that it does not know. These are the
 * versions in Node 20 and 22. Node 24 has a cheaper optimiser, and gains nothing.
 */
const FLAGS: Record<string, string[]> = {
  "11.3": [...COMMON, "--interrupt-budget=400000"],
  "12.4": [...COMMON, "--invocation-count-for-turbofan=9000"],
};

const LARGE_PROCESS_BYTES = 300_000_000;
let isCollectingSooner = false;

/**
 * V8's defaults suit a process that runs for hours. A build is over before most optimising pays off, and the optimiser
 * and collector compete with its threads for the cores.
 */
export function tuneEngineForShortRun(): void {
  for (const flag of flagsForThisEngine() ?? []) setFlagsFromString(flag);
}

/** V8 lets garbage grow to several times the live heap, which is cheap until the heap is large. */
export function collectSoonerIfLarge(): void {
  if (isCollectingSooner || !flagsForThisEngine() || process.memoryUsage.rss() < LARGE_PROCESS_BYTES) return;
  isCollectingSooner = true;
  setFlagsFromString("--heap-growing-percent=15");
}

function flagsForThisEngine(): string[] | undefined {
  return FLAGS[process.versions.v8.split(".", 2).join(".")];
}
