name: "@allotment"
version: 1.0.0
sync-version: true

generate:
  targets: [all]
  lean: true

templates:
  files: [skills/sow-seeds/SKILL.md]
  partials: templates/partials
  variables: { plot: The allotment, notes_file: AGENTS.md }
  hosts:
    claude-code: { notes_file: CLAUDE.md }
    gemini: { notes_file: GEMINI.md }

schemas:
  "skills/*/SKILL.md": schemas/skill.json

outputs:
  README.md#skills: templates/skills-table.md
  llms.txt: templates/llms.txt
