import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { dirOption, layoutOption, nonEmpty, wholeNumber } from "../options.ts";

export function defineConvert(program: Command): void {
  defineCommand(program, {
    name: "convert",
    summary: "Write a build in the other layout, without its repo",
    examples: ["convert --layout packed", "convert dist --layout prime --out /tmp/dist-prime"],
    configure: (command) =>
      command
        .argument("[build]", "the build's folder (default: that of --dir)", nonEmpty)
        .addOption(dirOption())
        .addOption(layoutOption("the layout to write").makeOptionMandatory())
        .option("--out <folder>", "where to write (default: in place of the build)", nonEmpty)
        .option(
          "--index-budget <tokens|none>",
          "the size limit of one index file (default: a packed build's own, else 8000)",
          wholeNumber(1, "none"),
        ),
    load: () => import("./run.ts"),
  });
}
