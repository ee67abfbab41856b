import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { addHookOptions, dirOption, nonEmpty } from "../options.ts";
import { addRequest } from "../resolve/define.ts";

export function defineValidateOutput(program: Command): void {
  defineCommand(program, {
    name: "validate-output",
    summary: "Have plugins check finished work against the atoms loaded for it",
    examples: [
      'validate-output recipe.md --query "a vegan soup" --plugins',
      "validate-output - soup --intent diet=vegan --plugins < recipe.md",
    ],
    configure: (command) =>
      addHookOptions(
        addRequest(command.argument("<file>", "the output to check; - reads it from standard input", nonEmpty))
          .option("--strict", "let warnings fail it")
          .addOption(dirOption()),
      ),
    load: () => import("./run.ts"),
  });
}
