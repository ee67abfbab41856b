import { BUDGET_NAMES, DEFAULT_BUDGET } from "@skillpress/guidance/evidence/budgets";
import { type Command, Option } from "commander";
import { defineCommand, defineGroup } from "../define.ts";
import { nonEmpty } from "../options.ts";
import { defineContractCommands, withRoot } from "./define-contract.ts";

export function defineAgentsMd(program: Command): void {
  const agentsMd = defineGroup(program, "agents-md", "Gather the facts for an AGENTS.md, and keep it true", [
    "agents-md evidence --budget compact",
    "agents-md validate",
  ]);

  defineCommand(agentsMd, {
    name: "evidence",
    summary: "Print the facts that an AGENTS.md may rest on, as JSON that fits a budget",
    examples: ["agents-md evidence", "agents-md evidence --scope packages/api --budget compact"],
    configure: (command) =>
      withRoot(command)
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
    configure: withRoot,
    load: () => import("./scopes.ts"),
  });

  defineContractCommands(agentsMd);
}
