import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const files = { ...skillFile(), "notes/SKILL.md": "---\nname: notes\ndescription: Takes notes.\n---\n\n# Notes\n" };

export const rule: Rule = {
  id: "input/unresolved-pin",
  severity: "error",
  summary: "Each entry of a pin set in `skillpress.yaml` names exactly one atom.",
  explanation:
    "A pin set is a mandatory baseline, so an agent that loads it would lack part of it. Where several files share " +
    "an anchor, write `path#anchor`.",
  examples: {
    failing: [{ files: { ...files, "skillpress.yaml": "pins:\n  base: [note/SKILL.md]\n" } }],
    passing: [{ files: { ...files, "skillpress.yaml": "pins:\n  base: [notes/SKILL.md]\n" } }],
  },
};
