import { spawnSync } from "node:child_process";

/** A git hook sets some of these, and they would point git at another repository or change what a path means. */
const OVERRIDES = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX|\w+_PATHSPECS)$/i;

/** What git prints, less the last line end. Undefined if it fails or is not installed. Paths are always literal. */
export function git(dir: string, args: readonly string[]): string | undefined {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OVERRIDES.test(name)));
  const { status, stdout } = spawnSync("git", ["-C", dir, "--literal-pathspecs", ...args], {
    // Without these a partial clone would go to the network for what it lacks.
    env: { ...env, GIT_NO_LAZY_FETCH: "1", GIT_TERMINAL_PROMPT: "0" },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    windowsHide: true,
  });
  return status === 0 ? stdout.replace(/\n$/, "") : undefined;
}
