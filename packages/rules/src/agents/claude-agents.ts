import { baseName, folderOf } from "@skillpress/compiler/discover/paths";
import type { KeyTypes } from "../hosts/value-types.ts";
import type { CheckedFile } from "../repo.ts";

/** What Claude Code reads from a sub-agent's file. */
export const SUB_AGENTS = {
  host: "Claude Code",
  asOf: "2026-12",
  name: /^[a-z\d]+(?:-[a-z\d]+)*$/,
  keys: {
    name: "any",
    description: "string",
    tools: "string-or-list",
    disallowedTools: "string-or-list",
    skills: "string-list",
    memory: ["user", "project", "local"],
    model: "string",
    permissionMode: ["default", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan", "manual"],
    color: ["red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"],
    effort: ["low", "medium", "high", "xhigh", "max"],
    isolation: ["worktree"],
    maxTurns: "integer",
    background: "boolean",
    initialPrompt: "string",
    // Names and inline definitions, in a list or a mapping.
    mcpServers: "any",
    // `agent/invalid-hooks` judges these.
    hooks: "any",
  } satisfies KeyTypes,
  modelAliases: ["sonnet", "opus", "haiku", "fable", "inherit"],
  toolKeys: ["tools", "disallowedTools"],
  ignoredInPlugins: ["hooks", "mcpServers", "permissionMode"],
  /** Hosts gain tools often, so this list only serves to recognise a misspelling. */
  tools: [
    "Agent",
    "AskUserQuestion",
    "Bash",
    "BashOutput",
    "Edit",
    "EnterPlanMode",
    "ExitPlanMode",
    "Glob",
    "Grep",
    "KillShell",
    "LS",
    "LSP",
    "MultiEdit",
    "NotebookEdit",
    "NotebookRead",
    "PowerShell",
    "Read",
    "SendMessage",
    "Skill",
    "SlashCommand",
    "Task",
    "TaskCreate",
    "TaskGet",
    "TaskList",
    "TaskOutput",
    "TaskStop",
    "TaskUpdate",
    "TodoRead",
    "TodoWrite",
    "ToolSearch",
    "WebFetch",
    "WebSearch",
    "Write",
  ],
} as const;

/** Whether Claude Code would load the file as a sub-agent. Copilot's, and those under `.opencode/` or the like, differ. */
export function isClaudeAgent({ role, path, place, frontmatter, readingFaults }: CheckedFile): boolean {
  if (role !== "agent" || /\.agent\.md$/i.test(path)) return false;
  const home = baseName(folderOf(place.roleFolder ?? ""));
  if (home.startsWith(".") && home !== ".claude") return false;
  // Frontmatter that cannot be read has its own error, and nothing is known of its keys.
  return frontmatter !== undefined || !readingFaults.some(({ rule }) => rule.startsWith("frontmatter/"));
}

/** The host's key that a key stands for, whatever its case, hyphens and underscores. */
export function meantAgentKey(key: string): string | undefined {
  const bare = key.toLowerCase().replace(/[-_ ]/g, "");
  if (bare === "allowedtools" || bare === "tool") return "tools";
  return Object.keys(SUB_AGENTS.keys).find((known) => known.toLowerCase() === bare);
}
