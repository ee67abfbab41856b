import { basename } from "node:path";
import { buildSpeed } from "../build-speed.js";
import { readTree } from "../generate/tree.js";
import { ratioTarget } from "../targets.js";

const EDIT_AT_MOST = { prime: 0.3, packed: 0.25 };
const name = "The corpus";

/** Kept for the suite that compares a larger corpus with it. */
let measured;

export function corpusSpeed({ corpus, runs, scratch }) {
  const files = readTree(corpus);
  measured ??= buildSpeed({ name, folder: basename(corpus), files, scratch, coldRuns: runs, runs: 2 * runs - 1 });
  return measured;
}

/** Cold builds and rebuilds of a copy of the corpus. */
export async function run(options) {
  const speed = await corpusSpeed(options);
  const edits = Object.entries(EDIT_AT_MOST).map(([layout, limit]) =>
    ratioTarget(`${name}, ${layout}: one edit, against cold`, speed[layout].edited, speed[layout].cold, limit),
  );
  const { cold, unchanged, watched } = speed.prime;
  return [
    ...speed.targets,
    ...edits,
    ratioTarget(`${name}, prime: no change, against cold`, unchanged, cold, 0.12),
    ratioTarget(`${name}, prime: one edit in watch mode, against cold`, watched, cold, 0.08),
  ];
}
