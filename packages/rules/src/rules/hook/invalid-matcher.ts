import { HOSTS } from "@skillpress/model/hosts/table";
import { nearest } from "@skillpress/model/suggest";
import { eventsFile, pluginFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { placeOf, quoted } from "../../manifests/json-file.ts";
import type { Rule } from "../../rule.ts";

function matcherFiles(matcher: string): Record<string, string> {
  return { ...pluginFile(), ...eventsFile({ PreToolUse: [{ matcher, hooks: [] }] }) };
}

export const rule: Rule = {
  id: "hook/invalid-matcher",
  severity: "warning",
  summary: "A hook's matcher can match.",
  explanation:
    "It is a regular expression, or `*`. For Claude Code's tool events it is tried on the tool's name alone, in " +
    "its exact case, so a permission such as `Bash(git push:*)` matches nothing.",
  examples: {
    failing: [
      { files: matcherFiles("Bash(git push:*)") },
      { files: matcherFiles("*.ts") },
      { files: matcherFiles("Edit|write") },
    ],
    passing: [
      { files: matcherFiles("Edit|Write") },
      { files: matcherFiles("*") },
      { files: matcherFiles("Bash(Output)?|mcp__.*") },
      { files: matcherFiles("Bash|bash") },
    ],
  },
  *checkRepo(repo) {
    for (const { file, node, shape, host, readers, label } of valuesOf(repo)) {
      if (shape.string?.use !== "matcher" || node.type !== "string" || node.value === "*") continue;
      const isClaudeTool =
        readers.every((reader) => reader === "claude-code") && /(?:ToolUse\w*|PermissionRequest)\[/.test(label);
      const hint = syntaxHint(node.value) ?? (isClaudeTool ? toolHint(node.value) : undefined);
      if (hint)
        yield {
          ...placeOf(file, node),
          message: `${HOSTS[host].name} cannot match ${quoted(node.value)} as it is meant.`,
          hint,
        };
    }
  },
};

function syntaxHint(matcher: string): string | undefined {
  try {
    // Codex's expressions may start with flags, which JavaScript's may not.
    new RegExp(matcher.replace(/^\(\?\w+\)/, ""));
    return undefined;
  } catch {
    return 'Write a regular expression, such as "Edit|Write".';
  }
}

function toolHint(matcher: string): string | undefined {
  if (/^\w+\([^)]*[ :*/][^)]*\)$|==/.test(matcher)) return "Give only the tool's name, and test its input in the hook.";
  const { tools } = HOSTS["claude-code"].agents;
  const names = matcher.split("|");
  const meant = names.map((name) => nearest(name, tools, 0)).find((tool) => tool && !names.includes(tool));
  return meant && `Case counts: write "${meant}".`;
}
