import { basename, join } from "node:path";
import { LIB } from "../../project.js";
import { readTree, writeTree } from "../generate/tree.js";
import { measure, printSamples, takeTurns } from "../measure.js";
import { ratioTarget } from "../targets.js";

/** `generate --check` beside `check`, in a repo that holds its packages, as one that commits them does. */
export function run({ corpus, runs, scratch }) {
  const root = writeTree(join(scratch, basename(corpus)), readTree(corpus));
  const skillpress = (args, statuses) => () => measure([join(LIB, "cli.js"), ...args], { cwd: root, statuses });
  const { summary } = JSON.parse(skillpress(["generate", "--target", "all", "--json"])().stdout);
  const samples = takeTurns(
    {
      check: skillpress(["check"], [0, 1]),
      "generate --check, one host": skillpress(["generate", "--check", "--target", "codex"]),
      "generate --check, all hosts": skillpress(["generate", "--check", "--target", "all"]),
    },
    runs,
  );
  console.log(`\nChecking ${summary.files} generated files`);
  printSamples(samples);
  return Object.keys(samples)
    .slice(1)
    .map((label) => ratioTarget(`${label} / check`, samples[label], samples.check, 1));
}
