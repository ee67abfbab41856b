// Usage: npm run bench -- [suite...] [corpus] [--runs N]. Each file in suites/ is one suite; with none named, all run.
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../project.js";
import { printTargets } from "./targets.js";

const SUITES = readdirSync(new URL("suites", import.meta.url))
  .map((file) => basename(file, ".js"))
  .sort();

function refuse(message) {
  console.error(`${message}\nUsage: npm run bench -- [${SUITES.join("|")}]... [corpus] [--runs N]`);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" } },
});
const runs = Number(values.runs);
if (!Number.isInteger(runs) || runs < 1) refuse("--runs takes a whole number of 1 or more.");

const named = [];
while (SUITES.includes(positionals[0])) named.push(positionals.shift());
if (positionals.length > 1) refuse(`"${positionals[0]}" is not a suite, and the corpus comes last.`);
const suites = named.length > 0 ? named : SUITES;
const corpora = resolve(ROOT, process.env.SKILLPRESS_CORPORA ?? "../shared/corpora");
// npm runs scripts in the project's root, and keeps the caller's folder in INIT_CWD.
const corpus = positionals[0] ? resolve(process.env.INIT_CWD ?? ".", positionals[0]) : join(corpora, "wshobson-agents");
if (!existsSync(corpus)) {
  refuse(
    `There is no corpus at ${corpus}.\nName any large skills repo, such as a clone of wshobson/agents from GitHub.`,
  );
}

console.log(
  `${basename(corpus)} on Node ${process.versions.node}, ${availableParallelism()} cores (${cpus()[0]?.model})`,
);
const scratch = mkdtempSync(join(tmpdir(), "skillpress-bench-"));
process.env.SKILLPRESS_CACHE_DIR = join(scratch, "cache");
try {
  const targets = [];
  for (const name of suites) {
    const { run } = await import(`./suites/${name}.js`);
    targets.push(...((await run({ corpus, runs, scratch: mkdtempSync(join(scratch, `${name}-`)) })) ?? []));
  }
  if (targets.length > 0) printTargets(targets);
} finally {
  // Only now: deleting a large tree slows the file system's next writes.
  rmSync(scratch, { recursive: true, force: true });
}
