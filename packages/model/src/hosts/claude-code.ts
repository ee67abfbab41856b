import type { KeyTypes, SubAgents } from "./host.ts";

const EFFORTS = ["low", "medium", "high", "xhigh", "max"];

/** Of skills and commands. */
export const CLAUDE_KEYS: KeyTypes = {
  when_to_use: "string",
  "argument-hint": "string",
  agent: "string",
  model: "string",
  "disable-model-invocation": "boolean",
  "user-invocable": "boolean",
  background: "boolean",
  "disallowed-tools": "string-or-list",
  arguments: "string-or-list",
  paths: "string-or-list",
  effort: EFFORTS,
  context: ["fork"],
  shell: ["bash", "powershell"],
  hooks: "mapping",
};

export const CLAUDE_AGENTS: SubAgents = {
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
    effort: EFFORTS,
    isolation: ["worktree"],
    maxTurns: "integer",
    background: "boolean",
    initialPrompt: "string",
    // Names and inline definitions, in a list or a mapping.
    mcpServers: "any",
    // `agent/invalid-hooks` judges these.
    hooks: "any",
  },
  modelAliases: ["sonnet", "opus", "haiku", "fable", "inherit"],
  toolKeys: ["tools", "disallowedTools"],
  ignoredInPlugins: ["hooks", "mcpServers", "permissionMode"],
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
};

/** Its own agents, then its commands and skills. */
export const CLAUDE_BUILT_IN = `general-purpose explore plan bash fork claude-code-guide statusline-setup
  add-dir agents batch branch btw bug chrome claude-api clear code-review compact config context continue copy cost
  debug diff doctor effort exit export fast feedback goal help hooks ide init insights install-github-app keybindings
  login logout loop mcp memory model output-style permissions plugin plugins pr-comments quit release-notes
  reload-plugins remote-control rename resume review rewind run sandbox schedule security-review settings simplify
  skills stats status statusline tasks terminal-setup theme todos update-config upgrade usage verify vim`.split(/\s+/);
