import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { dirOption } from "../options.ts";

export function defineVerify(program: Command): void {
  defineCommand(program, {
    name: "verify",
    summary: "Check a build, release, tarball or installed pack against its hashes",
    examples: ["verify", "verify release/kitchen-1.0.0.tar.gz", "verify .primes"],
    configure: (command) =>
      command
        .argument("[path...]", "what to check (default: the build, or the installed packs where there is none)")
        .addOption(dirOption())
        .option("--strict", "also exit 1 for other files beside a build or in a release folder"),
    load: () => import("./run.ts"),
  });
}
