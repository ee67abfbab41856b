import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { dirOption, levelOption } from "../options.ts";

export function defineShow(program: Command): void {
  defineCommand(program, {
    name: "show",
    summary: "Print atoms, sections or a skill's files from a build",
    examples: [
      "show @acme/deploy --level core",
      "show skills/deploy/SKILL.md#rollback",
      "show deploy/scripts/ship.sh#L10-L40",
      "show deploy review --json",
    ],
    configure: (command) =>
      command
        .argument("<target...>", "an id, a skill's name, a source path, path#anchor or path#L10-L40")
        .addOption(levelOption("full"))
        .addOption(dirOption()),
    load: () => import("./run.ts"),
  });
}
