import { didYouMean } from "@skillpress/model/suggest";
import { ARC_TYPES } from "@skillpress/report/graph/arc-types";
import { type Command, InvalidArgumentError, Option } from "commander";
import { defineCommand } from "../define.ts";
import { addPluginOptions, dirOption, formatOption, nonEmpty, wholeNumber } from "../options.ts";
import { addIntent } from "../resolve/define.ts";

export function defineGraph(program: Command): void {
  defineCommand(program, {
    name: "graph",
    summary: "Show what an atom loads, what loads it, and why",
    examples: [
      "graph",
      "graph soup --format mermaid",
      "graph knife --dependants --depth 2",
      "graph soup --why knife",
      "graph --adopt",
    ],
    configure: (command) =>
      addPluginOptions(
        command
          .argument(
            "[atom]",
            "an id, a skill's name, a source path, or path#anchor (default: the whole build)",
            nonEmpty,
          )
          .option("--dependants", "show what depends on the atom")
          .option("--depth <steps>", "stop this many steps from the atom", wholeNumber(1))
          .option("--verb <verb>", "follow only this verb or contract clause, or all; repeatable", addVerb)
          .option("--intent <key=value>", "a fact that contracts' conditions may test; repeatable", addIntent)
          .addOption(
            new Option("--why <atom>", "show the shortest chain that loads this other atom")
              .argParser(nonEmpty)
              .conflicts(["dependants", "depth", "verb"]),
          )
          .addOption(
            new Option("--adopt", "show the frontmatter that would declare the inferred edges").conflicts([
              "dependants",
              "depth",
              "verb",
              "intent",
              "why",
            ]),
          )
          .option("--write", "with --adopt: write it to the sources")
          .option(
            "--root <folder>",
            "with --adopt: the repo (default: above the build, or the working folder)",
            nonEmpty,
          )
          .addOption(formatOption("mermaid", "dot"))
          .addOption(dirOption()),
      ),
    load: () => import("./run.ts"),
  });
}

function addVerb(verb: string, verbs: string[] = []): string[] {
  const known: string[] = [...ARC_TYPES, "all"];
  if (known.includes(verb)) return [...verbs, verb];
  throw new InvalidArgumentError(didYouMean(verb, known) ?? `Expected one of ${known.join(", ")}.`);
}
