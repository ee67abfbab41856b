import { join } from "node:path";
import { buildSpeed } from "../build-speed.js";
import { multiply } from "../generate/multiply.js";
import { readTree } from "../generate/tree.js";
import { peakMegabytes } from "../measure.js";
import { ratioTarget } from "../targets.js";
import { corpusSpeed } from "./build.js";

const AT_MOST = { prime: { edit: 0.22, megabytes: 1000 }, packed: { edit: 0.08, megabytes: 700 } };
const name = "Ten times";

/** Cold builds and rebuilds of ten reworded copies of the corpus, beside those of the original. */
export async function run({ corpus, runs, scratch }) {
  const small = await corpusSpeed({ corpus, runs, scratch: join(scratch, "original") });
  const files = [...multiply(readTree(corpus), 10)];
  const large = await buildSpeed({ name, folder: "tenfold", files, scratch, coldRuns: Math.ceil(runs / 3), runs });
  const growth = (what, samples, limit) =>
    ratioTarget(`${name}, packed: ${what}, against the corpus's`, large.packed[samples], small.packed[samples], limit);
  return [
    ...large.targets,
    ...Object.entries(AT_MOST).flatMap(([layout, { edit, megabytes }]) => {
      const { cold, unchanged, edited, added } = large[layout];
      const peak = peakMegabytes([...cold, ...unchanged, ...edited, ...added]);
      return [
        ratioTarget(`${name}, ${layout}: one edit, against cold`, edited, cold, edit),
        ratioTarget(`${name}, ${layout}: no change, against cold`, unchanged, cold, 0.05),
        { label: `${name}, ${layout}: peak memory`, value: peak, limit: megabytes, unit: " MB" },
      ];
    }),
    ratioTarget(`${name}, prime: one edit in watch mode, against cold`, large.prime.watched, large.prime.cold, 0.08),
    ratioTarget(`${name}, prime: cold build, against the corpus's`, large.prime.cold, small.prime.cold, 11),
    growth("one edit in watch mode", "watched", 3),
    growth("first answer of resolve", "answers", 2),
  ];
}
