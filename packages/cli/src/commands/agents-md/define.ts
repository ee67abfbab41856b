import type { Command } from "commander";
import { examplesHelp, withCommonOptions } from "../define.ts";

export function defineAgentsMd(program: Command): void {
  const agentsMd = program
    .command("agents-md")
    .description("Gather the facts for an AGENTS.md, and keep it true")
    .addHelpText("after", examplesHelp(["agents-md evidence --budget compact", "agents-md validate"]));
  withCommonOptions(agentsMd);
}
