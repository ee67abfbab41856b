import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { dirOption, nonEmpty } from "../options.ts";

export function defineActivate(program: Command): void {
  defineCommand(program, {
    name: "activate",
    summary: "List the skills and rules whose triggers fire for a request and a workspace",
    examples: ['activate --request "write unit tests for the parser"', "activate --workspace ../shop --json"],
    configure: (command) =>
      command
        .option("--request <text>", "what the user asked for")
        .option("--workspace <folder>", "the project that probes and globs look at", nonEmpty, ".")
        .option("--run-probes", "run the probes that need a shell; they are code by the corpus's author")
        .addOption(dirOption()),
    load: () => import("./run.ts"),
  });
}
