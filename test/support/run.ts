import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createSyncFn } from "synckit";

export const PROJECT_ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = join(PROJECT_ROOT, "lib", "cli.js");
const COMMAND_TIMEOUT = 180_000;

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
}

interface RunResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Whatever was parsed, for a test to look into freely. */
export type Json = ReturnType<typeof JSON.parse>;

function environment(more?: RunOptions["env"]): RunOptions["env"] {
  return { ...process.env, PRIME_DIR: undefined, ...more };
}

export function run(program: string, args: string[], { cwd, env, input }: RunOptions = {}): RunResult {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    input,
    env: environment(env),
    encoding: "utf8",
    maxBuffer: 1 << 30,
    shell: process.platform === "win32" && program === "npm",
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

/**
 * Runs a command of the bundle, which `npm run bundle` writes. Commands share one warm process, but one that is given
 * an environment or input gets its own, as all do under SKILLPRESS_TEST_SPAWN.
 */
export function skillpress(args: string[], options: RunOptions = {}): RunResult {
  const { cwd = ".", env = {}, input } = options;
  if (process.env.SKILLPRESS_TEST_SPAWN || Object.keys(env).length > 0 || input !== undefined)
    return run(process.execPath, [BINARY, ...args], options);
  const runWarm = createSyncFn(join(PROJECT_ROOT, "test/support/warm/bridge.js"), { timeout: COMMAND_TIMEOUT });
  return runWarm({ args, cwd: resolve(cwd), env: environment() });
}

/** Runs the binary with `--json`, and parses all that it prints on stdout as one document. */
export function skillpressJson(args: string[], options?: RunOptions): RunResult & { json: Json } {
  const result = skillpress([...args, "--json"], options);
  return { ...result, json: JSON.parse(result.stdout) };
}
