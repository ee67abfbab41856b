// Usage: npm run bench -- [suite] [corpus] [--runs N]. Each file in suites/ is one suite; with none named, all run.
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../project.js";

const SUITES = readdirSync(new URL("suites", import.meta.url))
  .map((file) => basename(file, ".js"))
  .sort();

function refuse(message) {
  console.error(`${message}\nUsage: npm run bench -- [${SUITES.join("|")}] [corpus] [--runs N]`);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" } },
});
const runs = Number(values.runs);
if (!Number.isInteger(runs) || runs < 1) refuse("--runs takes a whole number of 1 or more.");

const suites = SUITES.includes(positionals[0]) ? [positionals.shift()] : SUITES;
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
try {
  for (const name of suites) {
    const { run } = await import(`./suites/${name}.js`);
    await run({ corpus, runs, scratch: mkdtempSync(join(scratch, `${name}-`)) });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
