/** The hosts that a package can be made for. */
export const TARGETS = ["claude-code", "codex", "gemini", "copilot", "cursor", "opencode", "claude-upload"] as const;
export type Target = (typeof TARGETS)[number];

/** What `--target` and the configuration take. */
export const TARGET_CHOICES = [...TARGETS, "all"] as const;
export type TargetChoice = (typeof TARGET_CHOICES)[number];
