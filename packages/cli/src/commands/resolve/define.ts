import { LEVELS } from "@skillpress/model/atom";
import { type Command, InvalidArgumentError, Option } from "commander";
import { defineCommand } from "../define.ts";
import { addHookOptions, budgetOption, dirOption, nonEmpty } from "../options.ts";

export function defineResolve(program: Command): void {
  defineCommand(program, {
    name: "resolve",
    summary: "Choose a complete set of atoms, within a budget",
    examples: [
      'resolve --query "roll back a failed deploy" --print',
      'resolve --within deploy --query "roll back" --print',
      "resolve @kitchen/method-stock --intent diet=vegetarian --budget compact",
      'resolve --pins pins.md --query "test a retry"',
    ],
    configure: (command) =>
      addHookOptions(
        addRequest(command).option("--print", "print the text, ready for a prompt").addOption(dirOption()),
      ),
    load: () => import("./run.ts"),
  });
}

/** The arguments that say which atoms to load. */
export function addRequest(command: Command): Command {
  return command
    .argument("[id...]", "an id, a skill's name, a source path, or path#anchor")
    .option("--query <text>", "a task, to load what matches it best", nonEmpty)
    .option("--within <skill>", "put the query to this skill only", nonEmpty)
    .option("--pins <file>", "a pinned manifest or a pin set's name, to load as the baseline", nonEmpty)
    .addOption(new Option("--level <level>", "the level of direct hits, never lowered").choices(LEVELS))
    .addOption(budgetOption("none for ids, 1500 for a query"))
    .option("--intent <key=value>", "a fact that contracts' conditions may test; repeatable", addIntent);
}

/** A contract writes its condition with a colon, so that is accepted too. */
export function addIntent(pair: string, intent: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.+)$/.exec(pair) ?? /^([^:=]+):(.+)$/.exec(pair) ?? [];
  if (!key || !value) throw new InvalidArgumentError("Expected key=value.");
  if (Object.hasOwn(intent, key) && intent[key] !== value)
    throw new InvalidArgumentError("That key has a value already.");
  return { ...intent, [key]: value };
}
