import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { addPackageOptions, addPluginOptions, nonEmpty, verboseOption } from "../options.ts";

export function defineGenerate(program: Command): void {
  defineCommand(program, {
    name: "generate",
    summary: "Write an installable package for each host, and the configured outputs",
    examples: ["generate --target all", "generate --target codex gemini --lean --out plugins", "generate --check"],
    configure: (command) =>
      addPluginOptions(
        addPackageOptions(command.argument("[root]", "the folder that holds the skills", nonEmpty, "."))
          .option("--no-lean", "ship long skills whole again")
          .option("--out <folder>", "where to write the packages (default: generated, in the root)", nonEmpty)
          .option("--check", "write nothing, show what would change, and exit 1 if anything would")
          .option("--force", "replace hand edits, and files that Skillpress did not write")
          .addOption(verboseOption()),
      ),
    load: () => import("./run.ts"),
  });
}
