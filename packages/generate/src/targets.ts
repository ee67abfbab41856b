/** The hosts that a package can be made for. */
export const TARGETS = ["claude-code", "codex", "gemini", "copilot", "cursor", "opencode", "claude-upload"] as const;
export type Target = (typeof TARGETS)[number];
