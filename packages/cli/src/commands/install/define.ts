import { type Command, Option } from "commander";
import { defineCommand } from "../define.ts";
import { remoteOption, timeoutOption } from "../publish/options.ts";

export function defineInstall(program: Command): void {
  defineCommand(program, {
    name: "install",
    summary: "Install packs, and the packs that they need, into .primes/",
    examples: ["install @kitchen --remote https://registry.example.com", 'install "@kitchen@^1.2"', "install --frozen"],
    configure: (command) =>
      command
        .argument("[packs...]", "each @scope or @scope@range; with none, what the project depends on")
        .addOption(remoteOption("a registry; repeat it for more, each tried when the last has no such pack"))
        .option("--frozen", "install just what .primes/lock.yaml says, and fail if it is out of date")
        .addOption(new Option("--update", "take the newest versions that the ranges allow").conflicts("frozen"))
        .addOption(timeoutOption()),
    load: () => import("./run.ts"),
  });
}
