import { medianSeconds, printTable } from "./measure.js";

/** A target for the ratio of two median times. */
export function ratioTarget(label, samples, baseline, limit) {
  return { label, value: medianSeconds(samples) / medianSeconds(baseline), limit };
}

export function printTargets(targets) {
  const rows = targets.map(({ label, value, limit, unit = "" }) => [
    label,
    `${value < 1000 ? value.toPrecision(3) : Math.round(value)}${unit}`,
    `${limit}${unit}`,
    value <= limit ? "met" : "missed",
  ]);
  console.log("\nTargets");
  printTable([["", "measured", "at most", ""], ...rows]);
}
