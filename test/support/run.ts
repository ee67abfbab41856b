import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT_ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = join(PROJECT_ROOT, "lib", "cli.js");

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

export function run(program: string, args: string[], { cwd, env, input }: RunOptions = {}): RunResult {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    input,
    env: { ...process.env, PRIME_DIR: undefined, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 30,
    shell: process.platform === "win32" && program === "npm",
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

/** Runs the bundled binary, which `npm run bundle` writes. */
export function skillpress(args: string[], options?: RunOptions): RunResult {
  return run(process.execPath, [BINARY, ...args], options);
}

/** Runs the binary with `--json`, and parses all that it prints on stdout as one document. */
export function skillpressJson(args: string[], options?: RunOptions): RunResult & { json: Json } {
  const result = skillpress([...args, "--json"], options);
  return { ...result, json: JSON.parse(result.stdout) };
}
