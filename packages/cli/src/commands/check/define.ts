import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { addPluginOptions, formatOption, nonEmpty, repeatable, verboseOption } from "../options.ts";

export function defineCheck(program: Command): void {
  defineCommand(program, {
    name: "check",
    summary: "Find what would make a host skip, cut or misread a skill",
    examples: [
      "check",
      "check --target claude-code --strict",
      "check --fix skills/deploy/SKILL.md",
      "check --explain skill/name-mismatch",
    ],
    configure: (command) =>
      addPluginOptions(
        command
          .argument("[paths...]", "the repo, or files and folders in it (default: the working folder)", repeatable)
          .option("--root <folder>", "the repo that the paths are in (default: found from the paths)", nonEmpty)
          .option("--target <host>", "a host to check for; repeatable (default: spec)", repeatable)
          .option("--rule <id-or-family>", "run only this, even if it is off by default; repeatable", repeatable)
          .option("--expect-extension <name>", "a frontmatter extension that files must use; repeatable", repeatable)
          .option("--allow-extra <key>", "a further frontmatter key to allow; repeatable", repeatable)
          .option("--strict", "let warnings fail the check")
          .option("--fix", "mend what can be mended safely, in place")
          .option("--baseline <file>", "pass over the findings that this file records", nonEmpty)
          .option("--update-baseline", "record today's findings in the baseline")
          .addOption(formatOption("sarif", "github"))
          .option("--explain <rule>", "print what a rule checks and why, with examples", nonEmpty)
          .addOption(verboseOption()),
      ),
    load: () => import("./run.ts"),
  });
}
