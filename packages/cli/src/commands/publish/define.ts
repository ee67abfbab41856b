import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { nonEmpty } from "../options.ts";
import { remoteOption, timeoutOption } from "./options.ts";

export function definePublish(program: Command): void {
  defineCommand(program, {
    name: "publish",
    summary: "Upload a pack to a registry, with the token in SKILLPRESS_TOKEN",
    examples: ["publish release/kitchen-1.0.0.tar.gz --remote https://registry.example.com"],
    configure: (command) =>
      command
        .argument("<tarball>", "the .tar.gz that `skillpress pack` wrote", nonEmpty)
        .addOption(remoteOption("the registry"))
        .addOption(timeoutOption()),
    load: () => import("./run.ts"),
  });
}
