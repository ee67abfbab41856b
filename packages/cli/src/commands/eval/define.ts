import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { addHookOptions, budgetOption, dirOption, nonEmpty } from "../options.ts";
import { addMinimum } from "./minimum.ts";

export function defineEval(program: Command): void {
  defineCommand(program, {
    name: "eval",
    summary: "Measure search and loading against your own labelled queries",
    examples: ["eval queries.jsonl", "eval queries.jsonl --min hit@1=0.8 --min served=0.7"],
    configure: (command) =>
      addHookOptions(
        command
          .argument("<queries.jsonl>", 'a {"query", "relevant"} object on each line', nonEmpty)
          .option(
            "--min <metric=value>",
            "exit 1 if a metric, such as hit@1 or served, is lower; repeatable",
            addMinimum,
          )
          .addOption(budgetOption("1500"))
          .addOption(dirOption()),
      ),
    load: () => import("./run.ts"),
  });
}
