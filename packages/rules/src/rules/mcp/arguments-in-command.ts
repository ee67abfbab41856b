import { HOSTS } from "@skillpress/model/hosts/table";
import { pluginFile, serverFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { placeOf, quoted } from "../../manifests/json-file.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "mcp/arguments-in-command",
  severity: "warning",
  summary: "An MCP server's `command` is the program alone.",
  explanation:
    "It is started without a shell, so all of `command` is taken for the program's name. Cursor, which splits " +
    "it, is left alone.",
  examples: {
    failing: [{ files: { ...pluginFile(), ...serverFile({ command: "npx -y db-server" }) } }],
    passing: [
      { files: { ...pluginFile(), ...serverFile({ command: "npx", args: ["-y", "db-server"] }) } },
      { files: { ...pluginFile(), ...serverFile({ command: "C:/Program Files/db/db.exe" }) } },
    ],
  },
  *checkRepo(repo) {
    for (const { file, node, shape, host } of valuesOf(repo)) {
      if (shape.string?.use !== "program" || node.type !== "string" || host === "cursor") continue;
      const program = /^([\w.-]+) +\S/.exec(node.value)?.[1];
      if (!program) continue;
      yield {
        ...placeOf(file, node),
        message: `${HOSTS[host].name} looks for a program named ${quoted(node.value)}.`,
        hint: `Keep "${program}" here, and put the rest in "args".`,
      };
    }
  },
};
