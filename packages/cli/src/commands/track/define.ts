import { Argument, type Command } from "commander";
import { defineCommand } from "../define.ts";
import { nonEmpty } from "../options.ts";

export function defineTrack(program: Command): void {
  defineCommand(program, {
    name: "track",
    summary: "Tell whether documents still match the commit that they describe",
    examples: ["track status notes/*.md", "track mark notes/api.md --repo ../api", "track verify notes/api.md"],
    configure: (command) =>
      command
        .addArgument(
          new Argument("<action>", "report, record staleness, or accept HEAD").choices(["status", "mark", "verify"]),
        )
        .argument("<file...>", "documents with tracking fields in their frontmatter")
        .option("--repo <folder>", "the repository that they describe (default: the one that holds each)", nonEmpty),
    load: () => import("./run.ts"),
  });
}
