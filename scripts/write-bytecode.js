// Run by bundle.js with the bytecode's file names, since a build ends the process that it runs in.
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { LIB, ROOT, writeToLib } from "./project.js";

const [commandBytecode, workerBytecode] = process.argv.slice(2);
const compile = (filename) => new Script(readFileSync(join(LIB, filename), "utf8"), { filename });

// A worker runs most of its code, so all of it is compiled.
setFlagsFromString("--no-lazy");
const worker = compile("compile-worker.cjs");
setFlagsFromString("--lazy");
writeToLib(workerBytecode, worker.createCachedData());

// The command does not, and bytecode takes time to load. So it gets the functions that a build and a rebuild call.
const command = compile("build-command.cjs");
const scratch = mkdtempSync(join(tmpdir(), "skillpress-bytecode-"));
const examples = join(ROOT, "corpus-examples");
const flags = ["--out", join(scratch, "dist"), "--keep-going", "--index-budget", "500"];
const build = (...args) => {
  const file = join(LIB, "build-command.cjs");
  process.argv.splice(2, Number.POSITIVE_INFINITY, "build", ...args);
  setImmediate(() => command.runInThisContext()(createRequire(file), file));
  return new Promise((resolve) => process.once("beforeExit", resolve));
};
process.env.SKILLPRESS_CACHE_DIR = join(scratch, "cache");
try {
  await build(examples, ...flags);
  await build(examples, ...flags, "--json");
  await build(examples, ...flags, "--version", "2.0.0");
  const repo = join(scratch, "repo");
  cpSync(join(examples, "plain"), repo, { recursive: true });
  for (const layout of ["packed", "prime"]) {
    const args = [repo, "--layout", layout, "--out", join(scratch, layout)];
    await build(...args);
    appendFileSync(join(repo, "skills/choose-version/SKILL.md"), "\nAn edit.\n");
    await build(...args);
  }
  writeToLib(commandBytecode, command.createCachedData());
  // The examples are several repos, which as one need not pass.
  if (process.exitCode === 1) process.exitCode = 0;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
