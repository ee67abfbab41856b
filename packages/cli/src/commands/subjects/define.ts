import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { dirOption, nonEmpty } from "../options.ts";

export function defineSubjects(program: Command): void {
  defineCommand(program, {
    name: "subjects",
    summary: "Print what each file of a build is about",
    examples: ["subjects", "subjects --skill unit-testing --json"],
    configure: (command) =>
      command.option("--skill <skill>", "only this skill, by name, id or folder", nonEmpty).addOption(dirOption()),
    load: () => import("./run.ts"),
  });
}
