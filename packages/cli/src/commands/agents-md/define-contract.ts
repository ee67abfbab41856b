import { BUDGET_NAMES, DEFAULT_BUDGET } from "@skillpress/guidance/evidence/budgets";
import { type Command, Option } from "commander";
import { defineCommand } from "../define.ts";
import { nonEmpty, verboseOption } from "../options.ts";

export function withRoot(command: Command): Command {
  return command.argument("[root]", "the repository", nonEmpty, ".");
}

function signatureOption(): Option {
  return new Option("--signature <mode>", "whether files are signed; auto follows the configuration")
    .choices(["auto", "on", "off"])
    .default("auto");
}

/** The commands that hold an AGENTS.md to its contract. */
export function defineContractCommands(agentsMd: Command): void {
  defineCommand(agentsMd, {
    name: "validate",
    summary: "Check every AGENTS.md against the contract",
    examples: ["agents-md validate", "agents-md validate --scope packages/api --signature off"],
    configure: (command) =>
      withRoot(command)
        .option("--scope <folder>", "only the files in this folder and below", nonEmpty)
        .addOption(signatureOption())
        .addOption(new Option("--budget <name>", "also hold files to this output ceiling").choices(BUDGET_NAMES))
        .option("--strict", "let warnings fail the validation")
        .addOption(verboseOption()),
    load: () => import("./validate.ts"),
  });
  defineCommand(agentsMd, {
    name: "drift",
    summary: "List what an AGENTS.md claims that the repo no longer bears out",
    examples: ["agents-md drift"],
    configure: (command) =>
      withRoot(command)
        .option("--scope <folder>", "only the files in this folder and below", nonEmpty)
        .addOption(verboseOption()),
    load: () => import("./drift.ts"),
  });
  defineCommand(agentsMd, {
    name: "explain",
    summary: "Show which files and rules apply to a path, and who owns each",
    examples: ["agents-md explain --scope src/api/user.ts"],
    configure: (command) => withRoot(command).option("--scope <path>", "a file or folder, from the root", nonEmpty),
    load: () => import("./explain.ts"),
  });
  defineCommand(agentsMd, {
    name: "apply",
    summary: "Validate a draft and make it the AGENTS.md, keeping the Free Region",
    examples: ["agents-md apply --draft draft.md", "agents-md apply --scope packages/api --budget compact < draft.md"],
    configure: (command) =>
      withRoot(command)
        .option("--draft <file>", "the draft, or - for standard input", nonEmpty, "-")
        .option("--scope <folder>", "the folder whose AGENTS.md to write", nonEmpty)
        .addOption(new Option("--budget <name>", "the output ceiling").choices(BUDGET_NAMES).default(DEFAULT_BUDGET))
        .addOption(signatureOption())
        .option("--adopt", "replace an unmanaged file, keeping a backup")
        .option("--dry-run", "validate, and write nothing"),
    load: () => import("./apply.ts"),
  });
}
