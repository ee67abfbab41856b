export const STARTER_PATH = "skills/write-commit-message/SKILL.md";

export const STARTER_SKILL = `---
name: write-commit-message
description: Writes a commit message for the staged changes. Use when the user asks to commit, or for a commit message.
---

# Write a commit message

Turn the staged changes into a message that tells a later reader what changed and why.

## Steps

1. Read the changes with \`git diff --staged\`. If nothing is staged, say so and stop.
2. Read \`git log --oneline -10\`, and follow the style that the repo uses.
3. Write a subject of at most 60 characters, in the imperative.
4. If the reason is not plain from the subject, add a body that gives it.

## Rules

- Never describe a change that is not in the diff.
- If the changes are unrelated, suggest separate commits.
`;

export function configText(name: string, dependencies: Record<string, string>): string {
  const needs = Object.entries(dependencies).map(([pack, range]) => `  "${pack}": ${JSON.stringify(range)}\n`);
  return `# yaml-language-server: $schema=node_modules/skillpress/lib/skillpress.schema.json

# Ids start with this name, so changing it changes them.
name: "${name}"
${needs.length > 0 ? `dependencies:\n${needs.join("")}` : ""}
# exclude: [drafts/]
# check:
#   targets: [spec, claude-code]
`;
}
