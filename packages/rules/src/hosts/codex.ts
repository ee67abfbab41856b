/** Codex, as of late 2026. */
export const CODEX = {
  name: "Codex",
  listing: { shareOfContext: "about 2%", characters: 8000 },
  pluginSkillBytes: 8000,
  /** In each folder, the first of these that is there is read. */
  instructionFiles: ["AGENTS.override.md", "AGENTS.md"],
  instructionBytes: 32 * 1024,
};
