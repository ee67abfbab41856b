import { type SkillpressError, wrongUsage } from "@skillpress/model/error";
import { Command, CommanderError } from "commander";
import { examplesHelp, withCommonOptions } from "./commands/define.ts";
import { COMMAND_GROUPS } from "./commands/table.ts";
import { VERSION } from "./version.ts";

export function createProgram(): Command {
  const program = new Command("skillpress")
    .description("Compile a repo of agent skills into a token-budgeted index and projections.")
    .version(VERSION, "-V, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", examplesHelp(["build", "show my-skill --level core", "build --help"]));
  withCommonOptions(program);
  for (const { heading, commands } of COMMAND_GROUPS) {
    program.commandsGroup(`${heading}:`);
    for (const define of commands) define(program);
  }
  return program.commandsGroup("Help:").helpCommand("help [command]", "Print the help of a command");
}

export async function runProgram(args: string[]): Promise<void> {
  const program = createProgram();
  const names = [program.name()];
  for (const parent of [program, ...program.commands]) {
    parent.hook("preSubcommand", (_, command) => void names.push(command.name()));
  }
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw usageError(error, `${names.join(" ")} --help`);
  }
}

function usageError(error: CommanderError, helpCommand: string): SkillpressError {
  const text = error.code === "commander.help" ? "name one of the commands" : error.message.replace(/^error: /, "");
  const [cause = "", suggestion] = text.split(/\n\((Did you mean .*)\)$/);
  const message = `${cause.charAt(0).toUpperCase()}${cause.slice(1).replace(/\.?$/, ".")}`;
  return wrongUsage(message, suggestion ?? `See \`${helpCommand}\`.`);
}
