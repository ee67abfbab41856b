import { BUDGET_NAMES, DEFAULT_BUDGET } from "@skillpress/guidance/evidence/budgets";
import { type Command, Option } from "commander";
import { defineCommand, examplesHelp, withCommonOptions } from "../define.ts";
import { nonEmpty } from "../options.ts";
import { defineContractCommands } from "./define-contract.ts";

export function defineAgentsMd(program: Command): void {
  const agentsMd = program
    .command("agents-md")
    .description("Gather the facts for an AGENTS.md, and keep it true")
    .addHelpText("after", examplesHelp(["agents-md evidence --budget compact", "agents-md validate"]));
  withCommonOptions(agentsMd);

  defineCommand(agentsMd, {
    name: "evidence",
    summary: "Print the facts that an AGENTS.md may rest on, as JSON that fits a budget",
    examples: ["agents-md evidence", "agents-md evidence --scope packages/api --budget compact"],
    configure: (command) =>
      command
        .argument("[root]", "the repository", nonEmpty, ".")
        .addOption(
          new Option("--budget <name>", "at most 4,000, 8,000 or 16,000 tokens")
            .choices(BUDGET_NAMES)
            .default(DEFAULT_BUDGET),
        )
        .option("--scope <folder>", "describe this folder, named from the root", nonEmpty),
    load: () => import("./evidence.ts"),
  });

  defineCommand(agentsMd, {
    name: "scopes",
    summary: "List the folders that have an AGENTS.md or merit one",
    examples: ["agents-md scopes", "agents-md scopes ../api --json"],
    configure: (command) => command.argument("[root]", "the repository", nonEmpty, "."),
    load: () => import("./scopes.ts"),
  });

  defineContractCommands(agentsMd);
}
