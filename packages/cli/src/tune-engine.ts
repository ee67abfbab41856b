import { setFlagsFromString } from "node:v8";

type Flag = [tuned: string, standard: string];

const numeric = (name: string, tuned: number, standard: number): Flag => [
  `--${name}=${tuned}`,
  `--${name}=${standard}`,
];

const off = (name: string): Flag => [`--no-${name}`, `--${name}`];

const COMMON: Flag[] = [
  numeric("max-inlined-bytecode-size-cumulative", 0, 920),
  numeric("semi-space-growth-factor", 16, 2),
  // Without these two, V8 throws away code that the build then has to compile again.
  off("allocation-site-pretenuring"),
  off("flush-bytecode"),
];

/**
 * By V8's version, since flags come and go and V8 prints an error for one that it does not know. These are the
 * versions in Node 20 and 22. Node 24 has a cheaper optimiser, and gains nothing.
 */
const OPTIMISE_LESS: Record<string, Flag[]> = {
  "11.3": [
    numeric("interrupt-budget", 600_000, 67_584),
    numeric("max-bytecode-size-for-early-opt", 0, 81),
    off("turbo-loop-peeling"),
    off("regexp-peephole-optimization"),
  ],
  "12.4": [numeric("invocation-count-for-turbofan", 9000, 3000)],
};

/** V8 lets garbage grow to several times the live heap, which is cheap until the heap is large. */
const COLLECT_SOONER = numeric("heap-growing-percent", 100, 0);
const LARGE_PROCESS_BYTES = 500_000_000;

const inForce = new Set<Flag>();

/**
 * V8's defaults suit a process that runs for hours. A build is over before most optimising pays off, and the optimiser
 * and collector compete with its threads for the cores. Call it once threads have started, and again now and then:
 * under changed flags, a new thread cannot use saved bytecode. A `long` run, which a watch session is, optimises sooner.
 */
export function tuneEngine(run: "short" | "long"): void {
  const optimiseLess = OPTIMISE_LESS[process.versions.v8.split(".", 2).join(".")];
  if (!optimiseLess) return;
  // A process that is large from the start is rebuilding a large repo, with a core to spare for the optimiser.
  const isLarge = process.memoryUsage.rss() >= LARGE_PROCESS_BYTES;
  const flags = [...COMMON, ...(isLarge ? [COLLECT_SOONER] : run === "short" ? optimiseLess : [])];
  for (const flag of flags) {
    if (!inForce.has(flag)) setFlagsFromString(flag[0]);
    inForce.add(flag);
  }
}

export function restoreEngine(): void {
  for (const [, standard] of inForce) setFlagsFromString(standard);
  inForce.clear();
}
