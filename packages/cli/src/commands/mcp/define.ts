import type { Command } from "commander";
import { defineCommand } from "../define.ts";
import { addHookOptions, dirOption } from "../options.ts";

export function defineMcp(program: Command): void {
  defineCommand(program, {
    name: "mcp",
    summary: "Serve a build to an agent, over MCP on stdio",
    examples: ["mcp", "mcp --dir /path/to/skills/dist"],
    configure: (command) => addHookOptions(command.addOption(dirOption())),
    load: () => import("./run.ts"),
  });
}
