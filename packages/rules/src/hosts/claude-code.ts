import type { KeyTypes } from "./value-types.ts";

/** Claude Code's skills and commands, as of late 2026. */
export const CLAUDE_CODE = {
  name: "Claude Code",
  /** Besides those of the specification. */
  keys: {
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
    effort: ["low", "medium", "high", "xhigh", "max"],
    context: ["fork"],
    shell: ["bash", "powershell"],
    hooks: "mapping",
  } satisfies KeyTypes,
  listing: { shareOfContext: "1%", characters: 8000, charactersPerSkill: 1536 },
  tokensAfterCompaction: 5000,
};
