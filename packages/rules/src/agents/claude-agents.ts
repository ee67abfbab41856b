import { baseName, folderOf } from "@skillpress/compiler/repo";
import { HOSTS } from "@skillpress/model/hosts/table";
import type { CheckedFile } from "../repo.ts";
import { isForClaude } from "../skills/skill-fields.ts";

/** Whether Claude Code would load the file as a sub-agent. Those of other hosts, known or not, differ. */
export function isClaudeAgent(file: CheckedFile): boolean {
  const { role, place, frontmatter, readingFaults } = file;
  if (role !== "agent" || !isForClaude(file)) return false;
  const home = baseName(folderOf(place.roleFolder ?? ""));
  if (home.startsWith(".") && home !== HOSTS["claude-code"].folder) return false;
  // Frontmatter that cannot be read has its own error, and nothing is known of its keys.
  return frontmatter !== undefined || !readingFaults.some(({ rule }) => rule.startsWith("frontmatter/"));
}

/** The host's key that a key stands for, whatever its case, hyphens and underscores. */
export function meantAgentKey(key: string): string | undefined {
  const bare = key.toLowerCase().replace(/[-_ ]/g, "");
  if (bare === "allowedtools" || bare === "tool") return "tools";
  return Object.keys(HOSTS["claude-code"].agents.keys).find((known) => known.toLowerCase() === bare);
}
