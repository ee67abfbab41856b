import { setFlagsFromString } from "node:v8";

/**
 * V8's defaults suit a process that runs for hours. A build is over before most optimising pays off, and the optimiser
 * and collector compete with its threads for the cores.
 */
export function tuneEngineForShortRun(): void {
  // Flags come and go between versions, and V8 prints an error for one that it does not know.
  const flags = process.versions.v8.startsWith("11.")
    ? ["--interrupt-budget=400000", "--max-inlined-bytecode-size-cumulative=0", "--semi-space-growth-factor=16"]
    : [];
  for (const flag of flags) setFlagsFromString(flag);
}
