import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { nonEmpty, wholeNumber } from "../options.ts";

export function defineSplit(program: Command): void {
  defineCommand(program, {
    name: "split",
    summary: "Move sections of a long SKILL.md into references/",
    examples: ["split skills/deploy/SKILL.md", "split skills/deploy --token-budget 2500 --write"],
    configure: (command) =>
      command
        .argument("<skill>", "a SKILL.md, or its folder", nonEmpty)
        .option("--token-budget <tokens>", "the most that SKILL.md may take (default: 3500)", wholeNumber(1))
        .option("--write", "carry out the plan, keeping a backup, and audit the result"),
    load: () => import("./run.ts"),
  });
}
