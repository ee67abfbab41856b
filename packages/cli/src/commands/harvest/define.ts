import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { dirOption, nonEmpty } from "../options.ts";

export function defineHarvest(program: Command): void {
  defineCommand(program, {
    name: "harvest",
    summary: "Print the routing cards of a build",
    examples: ["harvest", "harvest --skill unit-testing --json"],
    configure: (command) =>
      command.option("--skill <skill>", "only this skill, by name, id or folder", nonEmpty).addOption(dirOption()),
    load: () => import("./run.ts"),
  });
}
