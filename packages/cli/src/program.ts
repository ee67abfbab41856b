import { SkillpressError } from "@skillpress/model/error";
import { Command, CommanderError } from "commander";
import { examplesHelp, withCommonOptions } from "./commands/define.ts";
import { COMMANDS } from "./commands/table.ts";
import { VERSION } from "./version.ts";

export async function runProgram(args: string[]): Promise<void> {
  const program = new Command("skillpress")
    .description("Compile a repo of agent skills into a token-budgeted index and projections.")
    .version(VERSION, "-V, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .helpCommand("help [command]", "Print the help of a command")
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", examplesHelp(["build", "show my-skill --level core", "build --help"]));
  withCommonOptions(program);
  for (const define of COMMANDS) define(program);

  let helpCommand = "skillpress --help";
  program.hook("preSubcommand", (_, command) => {
    helpCommand = `skillpress ${command.name()} --help`;
  });
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw usageError(error, helpCommand);
  }
}

function usageError(error: CommanderError, helpCommand: string): SkillpressError {
  const text = error.code === "commander.help" ? "name one of the commands" : error.message.replace(/^error: /, "");
  const [cause = "", suggestion] = text.split(/\n\((Did you mean .*)\)$/);
  const message = `${cause.charAt(0).toUpperCase()}${cause.slice(1).replace(/\.?$/, ".")}`;
  return new SkillpressError("usage", message, { hint: suggestion ?? `See \`${helpCommand}\`.`, exitCode: 2 });
}
