import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { once } from "@skillpress/model/collections";
import { errorCode } from "@skillpress/model/error";
import { requireFolder } from "@skillpress/model/named-path";
import { orNothing } from "@skillpress/model/or-nothing";
import { visibleEntries } from "@skillpress/model/visible-entries";
import { NO, type Verdict } from "./decide.ts";
import { type Check, readProbe, type Step } from "./probe-shapes.ts";

const IS_WINDOWS = process.platform === "win32";
const PROBE_SECONDS = 5;
const COMMAND_NOT_FOUND = 127;

/** Answers `files` probes about one folder, each of them once. */
export class Workspace {
  readonly #root: string;
  readonly #runsProbes: boolean;
  #files: string[] | undefined;
  readonly probe = once((command: string): Verdict => {
    const steps = readProbe(command);
    return steps ? this.#answer(steps) : this.#run(command);
  });

  constructor(folder: string, runsProbes: boolean) {
    this.#root = resolve(folder);
    this.#runsProbes = runsProbes;
    requireFolder(
      this.#root,
      "Name the folder of the project that the request is about.",
      `The workspace ${this.#root}`,
    );
  }

  /** Those that are not ignored, hidden ones too, shallowest first. */
  files(): readonly string[] {
    const enters = (folder: string): boolean => !/(?:^|\/)(?:\.git|node_modules)$/.test(folder);
    this.#files ??= [...visibleEntries(this.#root, true, enters)]
      .filter(({ isFile }) => isFile)
      .map(({ path }) => path);
    return this.#files;
  }

  /** As in a shell, `&&` and `||` bind equally, from the left. */
  #answer(steps: readonly Step[]): Verdict {
    let found: string[] | undefined = [];
    for (const { operator, check } of steps) {
      if ((operator === "&&") !== (found !== undefined)) continue;
      const finding = this.#find(check);
      found = finding === undefined ? undefined : [...(found ?? []), finding];
    }
    return found ? { outcome: "yes", reason: found.join(", and ") } : NO;
  }

  /** What was found, in words. */
  #find(check: Check): string | undefined {
    if (check.type === "command") return isOnPath(check.name, this.#root) ? `${check.name} is installed` : undefined;
    if (check.type === "extension") {
      const endings = check.extensions.map((extension) => `.${extension.toLowerCase()}`);
      for (const { path, isFile } of visibleEntries(this.#root, check.hidden)) {
        const matches = endings.some((ending) => path.toLowerCase().endsWith(ending));
        if (matches && (isFile || !check.filesOnly)) return `workspace has ${path}`;
      }
      return undefined;
    }
    const stats = orNothing(() => statSync(join(this.#root, check.path)));
    const isThere = { folder: stats?.isDirectory(), file: stats?.isFile(), path: stats !== undefined }[check.type];
    return isThere ? `workspace has ${check.path}` : undefined;
  }

  #run(command: string): Verdict {
    const unknown = (cause: string): Verdict => ({ outcome: "unknown", reason: `the probe \`${command}\` ${cause}` });
    if (!this.#runsProbes) return unknown("needs a shell, so it runs only with --run-probes");
    if (command.includes("\0")) return unknown("holds a NUL character");
    // Probes are written for a POSIX shell, which on Windows comes with Git.
    const { pid, status, signal, error } = spawnSync("sh", ["-c", command], {
      cwd: this.#root,
      stdio: "ignore",
      timeout: PROBE_SECONDS * 1000,
      killSignal: "SIGKILL",
      windowsHide: true,
      // A process group of its own, so that a time-out can end a whole pipeline.
      ...(!IS_WINDOWS && { detached: true }),
    });
    if (errorCode(error) === "ETIMEDOUT") {
      if (!IS_WINDOWS && pid > 0) orNothing(() => process.kill(-pid, "SIGKILL"));
      return unknown(`was stopped after ${PROBE_SECONDS} seconds`);
    }
    if (error) return unknown(`could not start: ${error.message}`);
    if (signal) return unknown(`was ended by ${signal}`);
    if (status === COMMAND_NOT_FOUND) return unknown("uses a program that is not installed");
    return status === 0 ? { outcome: "yes", reason: `the probe \`${command}\` passed` } : NO;
  }
}

function isOnPath(name: string, from: string): boolean {
  const endings = IS_WINDOWS ? ["", ...(process.env.PATHEXT || ".COM;.EXE;.BAT;.CMD").split(";")] : [""];
  return (process.env.PATH ?? "").split(delimiter).some((folder) =>
    endings.some((ending) => {
      const stats = orNothing(() => statSync(resolve(from, folder.replace(/^"(.*)"$/, "$1"), name + ending)));
      return stats?.isFile() && (IS_WINDOWS || (stats.mode & 0o111) !== 0);
    }),
  );
}
