import { type Command, Option } from "commander";
import { defineCommand } from "../define.ts";
import { nonEmpty, repeatable, wholeNumber } from "../options.ts";

export function defineAudit(program: Command): void {
  defineCommand(program, {
    name: "audit",
    summary: "Judge whether a SKILL.md, or each in a repo, is small and well laid out",
    examples: [
      "audit skills/deploy",
      "audit . --platform claude-code",
      "audit skills/deploy --lang zh --readme --report",
    ],
    configure: (command) =>
      command
        .argument("[path]", "a SKILL.md, a skill's folder or a repo", nonEmpty, ".")
        .option("--platform <host>", "also hold skills to this host's rules; repeatable", repeatable)
        .option("--target <host>", "the same as --platform, as `check` spells it", repeatable)
        .option("--token-budget <tokens>", "the most that a whole SKILL.md may take (default: 3500)", wholeNumber(1))
        .addOption(
          new Option("--lang <language>", "the language of findings and reports")
            .choices(["auto", "en", "zh"])
            .default("auto"),
        )
        .option("--readme", "also check the skill's README")
        .option("--report", "write skillmd_audit_<name>.md into the working folder")
        .option("--verbose", "print every skill and every section"),
    load: () => import("./run.ts"),
  });
}
