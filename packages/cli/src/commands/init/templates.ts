import type { Layout } from "@skillpress/model/layout";

export const STARTER_PATH = "skills/write-commit-message/SKILL.md";

export const STARTER_SKILL = `---
name: write-commit-message
description: Writes a commit message for the staged changes. Use when the user asks to commit, or for a commit message. Not for pull request descriptions.
---

# Write a commit message

Turn the staged changes into a message that tells a later reader what changed and why.

## Steps

1. Read the changes.
   - Input: \`git diff --staged\`.
   - Output: what changed, and why.
   - Fallback: if nothing is staged, say so and stop.
2. Write the message.
   - Input: those changes, and the style of \`git log --oneline -10\`.
   - Output: a subject of at most 60 characters, and a body if the reason needs one.
   - Fallback: if the reason is unclear, ask the user.

## Rules

These hold on every turn.

- Never describe a change that is not in the diff.
- If the changes are unrelated, suggest separate commits.
`;

export function configText(name: string, dependencies: Record<string, string>, layout?: Layout): string {
  const needs = Object.entries(dependencies).map(([pack, range]) => `  "${pack}": ${JSON.stringify(range)}\n`);
  return `# yaml-language-server: $schema=node_modules/skillpress/lib/skillpress.schema.json

# Ids start with this name, so changing it changes them.
name: "${name}"
${layout ? `layout: ${layout}\n` : ""}${needs.length > 0 ? `dependencies:\n${needs.join("")}` : ""}
# exclude: [drafts/]
# check:
#   targets: [spec, claude-code]
`;
}
