import { hostsWith } from "@skillpress/model/hosts/table";
import { type Command, Option } from "commander";
import { defineCommand, defineGroup } from "../define.ts";
import { nonEmpty } from "../options.ts";

export function defineSkills(program: Command): void {
  const skills = defineGroup(
    program,
    "skills",
    "List the agent skills that ship with Skillpress, or copy them into a project",
    ["skills list", "skills install --target codex"],
  );

  defineCommand(skills, {
    name: "list",
    summary: "List the shipped skills, and the state of the project's copies",
    examples: ["skills list", "skills list --target codex"],
    configure: withDestination,
    load: () => import("./list.ts"),
  });

  defineCommand(skills, {
    name: "install",
    summary: "Copy shipped skills into a project, or bring its copies up to date",
    examples: ["skills install", "skills install write-agents-md --target codex", "skills install --out tools/skills"],
    configure: (command) =>
      withDestination(command)
        .argument("[name...]", "the skills to copy (default: all)")
        .option("--force", "overwrite the files that you have edited"),
    load: () => import("./install.ts"),
  });
}

function withDestination(command: Command): Command {
  return command
    .option("--project <folder>", "the project's root", nonEmpty, ".")
    .addOption(
      new Option("--target <host>", "the host whose folder to use (default: the one that the project has)").choices(
        hostsWith("skillsFolder"),
      ),
    )
    .addOption(
      new Option("--out <folder>", "any other folder of skills").argParser(nonEmpty).conflicts(["project", "target"]),
    );
}
