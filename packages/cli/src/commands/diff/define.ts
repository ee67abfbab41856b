import { type Command, Option } from "commander";
import { defineCommand } from "../define.ts";
import { nonEmpty, wholeNumber } from "../options.ts";

export function defineDiff(program: Command): void {
  defineCommand(program, {
    name: "diff",
    summary: "Compare two builds, and say which version that calls for",
    examples: ["diff kitchen-1.0.0.tar.gz dist --check-version", "diff base/dist dist --format markdown"],
    configure: (command) =>
      command
        .argument("<old>", "a build folder, a pack's tarball or a release folder", nonEmpty)
        .argument("<new>", "the same, after the change", nonEmpty)
        .addOption(
          new Option("--format <format>", "how to print it").choices(["text", "markdown", "json"]).default("text"),
        )
        .option("--check-version", "exit 1 if the version was bumped too little")
        .option("--limit <rows>", "rows in each list, or none", wholeNumber(1, "none"), 50),
    load: () => import("./run.ts"),
  });
}
