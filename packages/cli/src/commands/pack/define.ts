import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { addHookOptions, addPackageOptions, dirOption, nonEmpty, verboseOption } from "../options.ts";

export function definePack(program: Command): void {
  defineCommand(program, {
    name: "pack",
    summary: "Turn a build into release archives and a discovery site",
    examples: ["pack", "pack --target all", "pack --dir build/skills --out public --strict"],
    configure: (command) =>
      addHookOptions(
        addPackageOptions(command.addOption(dirOption()))
          .option("--out <folder>", "where to write the release", nonEmpty, "release")
          .option("--strict", "exit 1, and write nothing, if there is a warning")
          .addOption(verboseOption()),
      ),
    load: () => import("./run.ts"),
  });
}
