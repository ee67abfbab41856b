// Finds a host's CLI, and runs it with nothing of this machine's: no home, no login and no network.
import { spawn, spawnSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";

const CACHE = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
const TOOLS = process.env.SKILLPRESS_HOST_TOOLS ?? join(CACHE, "skillpress-ci", "hosts");
const PLATFORM = `${process.platform}-${process.arch}`;
/** No install script has run, so these two are called in their platform's package. */
const NATIVE = {
  claude: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  opencode: `opencode-${PLATFORM}/bin/opencode`,
};
const TIMEOUT = 170_000;

const SWITCHES = {
  DO_NOT_TRACK: "1",
  DISABLE_TELEMETRY: "1",
  DISABLE_AUTOUPDATER: "1",
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  COPILOT_AUTO_UPDATE: "false",
  COPILOT_OFFLINE: "true",
  NO_COLOR: "1",
};
const SETTINGS = {
  ".codex/config.toml": "check_for_update_on_startup = false\n[analytics]\nenabled = false\n",
  ".gemini/settings.json": JSON.stringify({
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  }),
};

const NO_NETWORK = ["-n", "-rn"]
  .map((flags) => ["unshare", flags])
  .find(([name, flags]) => spawnSync(name, [flags, "true"]).status === 0);
export const isOffline = NO_NETWORK !== undefined;

export function findProgram(name) {
  return [join(TOOLS, "node_modules", NATIVE[name] ?? `.bin/${name}`)].find((path) => existsSync(path));
}

export async function withEmptyHome(program, use) {
  const home = mkdtempSync(join(tmpdir(), "skillpress-host-"));
  for (const [path, text] of Object.entries(SETTINGS)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  const env = { ...SWITCHES, HOME: home, PATH: [join(TOOLS, "node", "bin"), process.env.PATH].join(delimiter) };
  const [command, ...start] = [...(NO_NETWORK ?? []), program];

  /** What it prints. Throws unless it exits 0. */
  function run(args, cwd = home) {
    // Some of them exit before a pipe has drained.
    const file = join(home, "output");
    const out = openSync(file, "w");
    const options = {
      cwd,
      env,
      stdio: ["ignore", out, "pipe"],
      encoding: "utf8",
      timeout: TIMEOUT,
      maxBuffer: 2 ** 28,
    };
    const { status, stderr, error } = spawnSync(command, [...start, ...args], options);
    closeSync(out);
    const stdout = readFileSync(file, "utf8");
    if (status !== 0)
      throw new Error(`${basename(program)} ${args.join(" ")}: ${error ?? `${stderr}${stdout}`.slice(0, 2000)}`);
    return { stdout, stderr };
  }

  /** Sends JSON-RPC requests in turn, and gives their results. */
  async function ask(args, requests) {
    const child = spawn(command, [...start, ...args], {
      cwd: home,
      env,
      stdio: ["pipe", "pipe", "ignore"],
      timeout: TIMEOUT,
    });
    const closed = new Promise((done) => child.on("close", done));
    const results = [];
    const next = () => child.stdin.write(`${JSON.stringify({ id: results.length, ...requests[results.length] })}\n`);
    next();
    for await (const line of createInterface(child.stdout)) {
      const { id, result, error } = JSON.parse(line);
      if (id !== results.length) continue;
      if (results.push(result ?? { error }) < requests.length) next();
      else child.stdin.end();
    }
    await closed;
    const failed =
      results.find(({ error }) => error)?.error.message ?? (results.length < requests.length && "no answer");
    if (failed) throw new Error(`${basename(program)} ${args.join(" ")}: ${failed}`);
    return results;
  }

  try {
    await use({ home, run, ask });
  } finally {
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
