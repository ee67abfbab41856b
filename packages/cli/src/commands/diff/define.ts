import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { formatOption, nonEmpty, wholeNumber } from "../options.ts";

export function defineDiff(program: Command): void {
  defineCommand(program, {
    name: "diff",
    summary: "Compare two builds, and say which version that calls for",
    examples: ["diff kitchen-1.0.0.tar.gz dist --check-version", "diff base/dist dist --format markdown"],
    configure: (command) =>
      command
        .argument("<old>", "a build folder, a pack's tarball or a release folder", nonEmpty)
        .argument("<new>", "the same, after the change", nonEmpty)
        .addOption(formatOption("markdown"))
        .option("--check-version", "exit 1 if the version was bumped too little")
        .option("--limit <count|none>", "the most rows in each list", wholeNumber(1, "none"), 50),
    load: () => import("./run.ts"),
  });
}
