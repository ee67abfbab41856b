import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { madeOnce } from "./made-once.ts";
import { tempRepo } from "./repo.ts";
import { PROJECT_ROOT, type RunOptions, run } from "./run.ts";

/** Runs a program that must exit 0, and gives its stdout. */
export function succeed(program: string, args: string[], cwd: string, env?: RunOptions["env"]): string {
  const { status, stdout, stderr } = run(program, args, { cwd, env });
  expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** The work tree as a repo of its own, so that packing does not rebuild the lib/ that other tests are running. */
export function copyOfProject(): string {
  const copy = tempRepo({}, "skillpress");
  const listing = succeed("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], PROJECT_ROOT);
  for (const path of listing.split("\0")) {
    if (path && existsSync(join(PROJECT_ROOT, path))) cpSync(join(PROJECT_ROOT, path), join(copy, path));
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Copy"]]) succeed("git", args, copy);
  return copy;
}

/** The path of our own tarball, alone in its folder. The first test file that asks runs `npm pack` for all. */
export function packedPackage(): string {
  const folder = madeOnce("packed", (destination) => {
    const copy = copyOfProject();
    symlinkSync(join(PROJECT_ROOT, "node_modules"), join(copy, "node_modules"), "junction");
    succeed("npm", ["pack", "--pack-destination", destination], copy);
  });
  return join(folder, readdirSync(folder)[0]);
}
