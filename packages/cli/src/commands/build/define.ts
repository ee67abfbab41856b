import { type Command, Option } from "commander";
import { defineCommand } from "../define.ts";
import { addPluginOptions, layoutOption, nonEmpty, wholeNumber } from "../options.ts";

export function defineBuild(program: Command): void {
  defineCommand(program, {
    name: "build",
    summary: "Compile a skills repo into dist/",
    examples: [
      "build",
      "build ../skills --out /tmp/skills-dist --name @acme",
      "build --strict --json",
      "build --watch",
    ],
    configure: (command) =>
      addPluginOptions(
        command
          .argument("[root]", "the repo to compile", nonEmpty, ".")
          .option("--out <folder>", "where to write (default: dist in the root)", nonEmpty)
          .option("--name <@scope>", "the pack's name", nonEmpty)
          .option("--version <version>", "the pack's version", nonEmpty)
          .addOption(new Option("--parser <name>", "the Markdown parser").choices(["native", "remark"]))
          .addOption(layoutOption("packed writes a few files for all atoms (default: prime)"))
          .option("--index-budget <tokens|none>", "the size limit of one index file", wholeNumber(1, "none"))
          .option("--keep-going", "despite errors, write all that is not broken")
          .option("--strict", "run every rule of check, and let warnings fail the build")
          .option("--report", "also write report.html: tokens, edges, projections and diagnostics")
          .option("--watch", "build again after every change, until interrupted")
          .option("--no-cache", "compile every file afresh, and leave the cache alone")
          .option("--workers <count>", "threads besides the main one (default: by corpus size)", wholeNumber(0))
          .option("--left-out", "list each file that was left out, with the reason")
          .option("--verbose", "print every warning and note in full"),
      ),
    load: () => import("./run.ts"),
  });
}
