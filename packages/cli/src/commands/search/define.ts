import { ROLES } from "@skillpress/model/atom";
import { KIND_NAMES } from "@skillpress/model/kinds";
import { type Command, Option } from "commander";
import { defineCommand } from "../define.ts";
import { addHookOptions, dirOption, levelOption, wholeNumber } from "../options.ts";

export function defineSearch(program: Command): void {
  defineCommand(program, {
    name: "search",
    summary: "Find the skills and sections that fit a query or a task",
    examples: ['search "roll back a migration"', "search - --role skill --json < task.md"],
    configure: (command) =>
      addHookOptions(
        command
          .argument("<query...>", "a few words or a whole task; - reads it from standard input")
          .option("--limit <count>", "the most results to give", wholeNumber(1), 10)
          .addOption(new Option("--kind <kind>", "only atoms of this kind").choices(KIND_NAMES))
          .addOption(new Option("--role <role>", "only atoms with this role").choices(ROLES))
          .addOption(levelOption("core"))
          .addOption(dirOption()),
      ),
    load: () => import("./run.ts"),
  });
}
