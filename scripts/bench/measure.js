import { spawnSync } from "node:child_process";

export const REPORT_MEMORY = new URL("children/report-memory.js", import.meta.url).href;

/** Runs a script in a fresh Node process. The time includes its start-up, and the memory all of its threads. */
export function measure(args) {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, ...args], {
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  const seconds = (performance.now() - start) / 1000;
  const [, stdout, stderr, peakKilobytes] = output;
  if (status !== 0) throw new Error(`node ${args.join(" ")} exited with ${status}:\n${stderr}${stdout}`);
  return { seconds, megabytes: Number(peakKilobytes) / 1024 };
}

/**
 * Prints each contender's median time, its ratio to the first one's, and its peak memory. Contenders map a label to a
 * function from the round's number to Node's arguments. They take turns, so that a busy moment slows them alike.
 */
export function compare(contenders, runs) {
  const rows = Object.entries(contenders).map(([label, argsFor]) => ({ label, argsFor, samples: [] }));
  for (let round = 0; round < runs; round++) for (const row of rows) row.samples.push(measure(row.argsFor(round)));

  const width = Math.max(...rows.map(({ label }) => label.length));
  const print = (label, ...cells) =>
    console.log(`  ${label.padEnd(width)}${cells.map((cell) => cell.padStart(14)).join("")}`);
  const timesOf = ({ samples }) => samples.map(({ seconds }) => seconds).sort((a, b) => a - b);
  print("", `median of ${runs}`, "range", "ratio", "peak memory");
  for (const row of rows) {
    const times = timesOf(row);
    print(
      row.label,
      `${median(times).toFixed(2)} s`,
      `${times[0].toFixed(2)}-${times.at(-1).toFixed(2)}`,
      (median(times) / median(timesOf(rows[0]))).toFixed(2),
      `${Math.round(Math.max(...row.samples.map(({ megabytes }) => megabytes)))} MB`,
    );
  }
}

export function median(sorted) {
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
