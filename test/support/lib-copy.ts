import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "./repo.ts";
import { PROJECT_ROOT } from "./run.ts";

/** A working copy of the bundle, for a test to alter. */
export function copyOfLib(): string {
  const lib = join(tempRepo({ "package.json": '{"type": "module"}' }), "lib");
  cpSync(join(PROJECT_ROOT, "lib"), lib, { recursive: true });
  symlinkSync(join(PROJECT_ROOT, "node_modules"), join(lib, "../node_modules"), "junction");
  return lib;
}
