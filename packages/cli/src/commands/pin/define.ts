import { type Command, Option } from "commander";
import { defineCommand } from "../define.ts";
import { dirOption, nonEmpty, repeatable } from "../options.ts";

export function definePin(program: Command): void {
  defineCommand(program, {
    name: "pin",
    summary: "Pin the sections that a project always needs",
    examples: [
      "pin --project ../shop --out ../shop/PINS.md",
      "pin --project ../shop --nominations api.json --nominations web.yaml --signals signals.txt",
      "pin --verify ../shop/PINS.md",
    ],
    configure: (command) =>
      command
        .addOption(new Option("--project <folder>", "the project to pin for").default(".").argParser(nonEmpty))
        .option("--nominations <file>", "JSON, JSON Lines or YAML, in place of a survey; repeatable", repeatable)
        .option("--signals <file>", "what the baseline should cover, one on each line or as a list", nonEmpty)
        .option("--out <file>", "write the pinned manifest here", nonEmpty)
        .addOption(
          new Option("--verify <file>", "fail if a section in this pinned manifest has gone or changed")
            .conflicts(["nominations", "signals", "out"])
            .argParser(nonEmpty),
        )
        .addOption(dirOption()),
    load: () => import("./run.ts"),
  });
}
