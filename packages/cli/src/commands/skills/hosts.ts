export const CLAUDE_FOLDER = ".claude/skills";
export const SHARED_FOLDER = ".agents/skills";

/** Where each host reads a project's skills, as of late 2026. */
export const HOST_FOLDERS = {
  "claude-code": CLAUDE_FOLDER,
  workbuddy: CLAUDE_FOLDER,
  codex: SHARED_FOLDER,
  copilot: SHARED_FOLDER,
  cursor: SHARED_FOLDER,
  gemini: SHARED_FOLDER,
  opencode: SHARED_FOLDER,
};
