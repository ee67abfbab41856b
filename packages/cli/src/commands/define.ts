import type { Command } from "commander";

export interface CommonOptions {
  json?: boolean;
}

/** Of a command that reads a build. */
export interface ReaderOptions extends CommonOptions {
  dir: string;
}

/** 0: success. 1: the input has errors. A refusal is thrown instead, as a `SkillpressError`. */
export type ExitCode = 0 | 1;

interface Definition<Arguments extends unknown[], Options> {
  name: string;
  summary: string;
  /** Command lines, without the program's name. */
  examples: [string, ...string[]];
  /** Adds the command's own arguments and options. */
  configure: (command: Command) => void;
  /** Imports the command's code, which is loaded only when it runs. */
  load: () => Promise<{ run: (options: Options, ...args: Arguments) => ExitCode | Promise<ExitCode> }>;
}

export function defineCommand<Arguments extends unknown[], Options>(
  parent: Command,
  { name, summary, examples, configure, load }: Definition<Arguments, Options>,
): void {
  const command = parent.command(name).description(summary).addHelpText("after", examplesHelp(examples));
  configure(command);
  withCommonOptions(command).action(async () => {
    const { run } = await load();
    const exitCode = await run(command.optsWithGlobals() as Options, ...(command.processedArgs as Arguments));
    process.exitCode ||= exitCode;
  });
}

/** A command that only holds others. */
export function defineGroup(program: Command, name: string, summary: string, examples: string[]): Command {
  return withCommonOptions(program.command(name).description(summary).addHelpText("after", examplesHelp(examples)));
}

export function withCommonOptions(command: Command): Command {
  return command
    .option("--json", "print one JSON document on stdout")
    .option("--debug", "print the stack trace of a failure");
}

export function examplesHelp(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  $ skillpress ${example}`).join("\n")}`;
}
