import { LEVELS, type Level } from "@skillpress/model/atom";
import { TARGET_CHOICES } from "@skillpress/model/hosts/targets";
import { LAYOUTS } from "@skillpress/model/layout";
import { BUDGETS } from "@skillpress/runtime/resolve/budgets";
import { type Command, InvalidArgumentError, Option } from "commander";

/** For every command that reads a build. */
export function dirOption(): Option {
  return new Option("--dir <folder>", "the build to read")
    .default(process.env.PRIME_DIR || "dist", "PRIME_DIR, else dist")
    .argParser(nonEmpty);
}

/** For every command that compiles. With neither flag, a repo that lists plugins is refused. */
export function addPluginOptions(command: Command): Command {
  return command
    .option("--plugins", "run the plugins that skillpress.yaml lists")
    .option("--no-plugins", "go on without them")
    .hook("preAction", (used) => {
      // What a plugin logs would spoil the JSON, or the protocol, on stdout.
      if (used.opts().plugins) for (const method of ["log", "info", "debug"] as const) console[method] = console.error;
    });
}

/** For a command that reads a build, and lets plugins take part. */
export function addHookOptions(command: Command): Command {
  return addPluginOptions(command).option(
    "--root <folder>",
    "the repo that lists the plugins (default: the working folder)",
    nonEmpty,
  );
}

/** For a command that makes hosts' packages. */
export function addPackageOptions(command: Command): Command {
  return command
    .addOption(new Option("--target <hosts...>", "the hosts to make a package for").choices(TARGET_CHOICES))
    .option("--lean", "ship long skills already split, so that less loads on activation");
}

export function layoutOption(description: string): Option {
  return new Option("--layout <name>", description).choices(LAYOUTS);
}

export function levelOption(fallback: Level): Option {
  return new Option("--level <level>", "how much of each atom").choices(LEVELS).default(fallback);
}

/** For a command with forms of output besides text and JSON. */
export function formatOption(...others: string[]): Option {
  return new Option("--format <format>", "how to print the result (default: text)").choices([
    "text",
    "json",
    ...others,
  ]);
}

export function verboseOption(): Option {
  return new Option("--verbose", "print every warning and note in full");
}

/** For an option that may be given several times. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, nonEmpty(value)];
}

/** An unset shell variable gives an empty value, which as a path would mean the working folder. */
export function nonEmpty(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It is empty.");
  return value;
}

/** Parses a whole number of at least `minimum`, or one of the given words. */
export function wholeNumber<Word extends string = never>(
  minimum: number,
  ...words: Word[]
): (value: string) => number | Word {
  return (value) => {
    const word = words.find((known) => known === value);
    if (word) return word;
    if (/^\d{1,15}$/.test(value) && Number(value) >= minimum) return Number(value);
    const expected = [`a whole number of ${minimum} or more`, ...words.map((known) => `"${known}"`)];
    throw new InvalidArgumentError(`Expected ${expected.join(", or ")}.`);
  };
}

export function budgetOption(byDefault: string): Option {
  const parse = wholeNumber(0, ...Object.keys(BUDGETS));
  return new Option("--budget <tokens>", `a number, compact, standard or deep (default: ${byDefault})`).argParser(
    parse,
  );
}
