import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { addPluginOptions, layoutOption, nonEmpty } from "../options.ts";

export function defineInit(program: Command): void {
  defineCommand(program, {
    name: "init",
    summary: "Add scripts, a configuration and a GitHub Actions workflow to a skills repo",
    examples: ["init", "init --dry-run", "init --layout packed", "init tools/skills"],
    configure: (command) =>
      addPluginOptions(
        command
          .argument("[root]", "the folder that holds the skills", nonEmpty, ".")
          .addOption(layoutOption("the layout that builds will have, saved in skillpress.yaml"))
          .option("--dry-run", "say what would change, and write nothing"),
      ),
    load: () => import("./run.ts"),
  });
}
