import { spawnSync } from "node:child_process";

export const REPORT_MEMORY = new URL("children/report-memory.js", import.meta.url).href;

/** Runs a script in a fresh Node process. The time includes its start-up, and the memory all of its threads. */
export function measure(args, { cwd, env, statuses = [0] } = {}) {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, ...args], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  const seconds = (performance.now() - start) / 1000;
  const [, stdout, stderr, peakKilobytes] = output;
  if (!statuses.includes(status)) throw new Error(`node ${args.join(" ")} exited with ${status}:\n${stderr}${stdout}`);
  return { seconds, megabytes: Number(peakKilobytes) / 1024, stdout };
}

/** Waits until earlier writes have reached the disk, so that the next sample does not pay for them. Windows cannot. */
export function settleDisk() {
  spawnSync("sync");
}

/** Calls each labelled function once a round, and lists its samples. Taking turns, they share any busy moment. */
export function takeTurns(contenders, runs) {
  const samples = Object.fromEntries(Object.keys(contenders).map((label) => [label, []]));
  for (let round = 0; round < runs; round++)
    for (const [label, sample] of Object.entries(contenders)) samples[label].push(sample(round));
  return samples;
}

/** Times and prints contenders, which map a label to a function from the round's number to Node's arguments. */
export function compare(contenders, runs) {
  const timed = Object.entries(contenders).map(([label, argsFor]) => [label, (round) => measure(argsFor(round))]);
  printSamples(takeTurns(Object.fromEntries(timed), runs));
}

/** Prints each label's median time, its ratio to the first one's, and its peak memory. */
export function printSamples(samplesByLabel) {
  const baseline = medianSeconds(Object.values(samplesByLabel)[0]);
  const rows = Object.entries(samplesByLabel).map(([label, samples]) => {
    const times = sortedSeconds(samples);
    const peak = peakMegabytes(samples);
    return [
      label,
      String(times.length),
      `${median(times).toFixed(2)} s`,
      `${times[0].toFixed(2)}-${times.at(-1).toFixed(2)}`,
      (median(times) / baseline).toFixed(2),
      peak ? `${Math.round(peak)} MB` : "",
    ];
  });
  printTable([["", "runs", "median", "range", "ratio", "peak memory"], ...rows]);
}

export function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  for (const [label, ...cells] of rows)
    console.log(`  ${label.padEnd(widths[0])}${cells.map((cell, at) => cell.padStart(widths[at + 1] + 3)).join("")}`);
}

function sortedSeconds(samples) {
  return samples.map(({ seconds }) => seconds).sort((a, b) => a - b);
}

export function medianSeconds(samples) {
  return median(sortedSeconds(samples));
}

export function peakMegabytes(samples) {
  return Math.max(...samples.map(({ megabytes }) => megabytes));
}

export function median(sorted) {
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
