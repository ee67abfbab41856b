// A process that runs one command of the bundle after another, so that Node starts and compiles it only once.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Readable, Writable } from "node:stream";

const BINARY = new URL("../../../lib/cli.js", import.meta.url);
/** The chunk that the binary imports. It runs a command as it is evaluated. */
const MAIN = new URL(/import\("(.+?)"\)/.exec(readFileSync(BINARY, "utf8"))[1], BINARY);
const HOME = process.cwd();
let runs = 0;

function replaceStream(name, value) {
  Object.defineProperty(process, name, { value, configurable: true });
}

function capture(name) {
  const chunks = [];
  const write = (chunk, _, done) => {
    chunks.push(chunk);
    done();
  };
  replaceStream(name, new Writable({ write }));
  return () => Buffer.concat(chunks).toString();
}

process.on("message", async ({ args, cwd, env }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv.splice(2, Number.POSITIVE_INFINITY, ...args);
  replaceStream("stdin", Readable.from([]));
  const [stdout, stderr] = [capture("stdout"), capture("stderr")];

  // A command is over when its own process would have ended: when nothing is left to wait for.
  process.channel.unref();
  await Promise.all([once(process, "beforeExit"), import(`${MAIN}?${runs++}`)]);
  process.channel.ref();

  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  process.removeAllListeners("uncaughtException");
  // Windows cannot delete a folder that a process is in.
  process.chdir(HOME);
  process.send({ status, stdout: stdout(), stderr: stderr() });
});
