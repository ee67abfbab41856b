import type { AgentFormat } from "./host.ts";

export const CURSOR_AGENTS: AgentFormat = {
  keys: { name: "string", description: "string", model: "string", readonly: "boolean", is_background: "boolean" },
};

export const COPILOT_AGENTS: AgentFormat = {
  required: ["description"],
  keys: {
    name: "string",
    description: "string",
    "argument-hint": "string",
    tools: "string-or-list",
    agents: "string-or-list",
    model: "string-or-list",
    target: ["vscode", "github-copilot"],
    "disable-model-invocation": "boolean",
    "user-invocable": "boolean",
    infer: "boolean",
    "mcp-servers": "any",
    handoffs: "any",
    hooks: "any",
    metadata: "mapping",
  },
};

export const GEMINI_AGENTS: AgentFormat = {
  required: ["name", "description"],
  isStrict: true,
  keys: {
    kind: ["local", "remote"],
    name: "string",
    description: "string",
    display_name: "string",
    tools: "string-list",
    model: "string",
    temperature: "string",
    max_turns: "integer",
    timeout_mins: "integer",
    mcp_servers: "mapping",
    agent_card_url: "string",
    agent_card_json: "string",
    auth: "mapping",
  },
};
