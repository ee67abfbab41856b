import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { tempRepo } from "./repo.ts";
import { PROJECT_ROOT, type RunOptions, run } from "./run.ts";

/** Runs a program that must exit 0, and gives its stdout. */
export function succeed(program: string, args: string[], cwd: string, env?: RunOptions["env"]): string {
  const { status, stdout, stderr } = run(program, args, { cwd, env });
  expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** The path of our own npm tarball. It is packed without its scripts, which would rebuild lib/ under other tests. */
export function packedPackage(): string {
  const { scripts, workspaces, ...manifest } = JSON.parse(readFileSync(join(PROJECT_ROOT, "package.json"), "utf8"));
  const copy = tempRepo({ "package.json": JSON.stringify(manifest) }, "skillpress");
  for (const path of manifest.files) cpSync(join(PROJECT_ROOT, path), join(copy, path), { recursive: true });
  return join(copy, succeed("npm", ["pack", "--silent"], copy).trim());
}
