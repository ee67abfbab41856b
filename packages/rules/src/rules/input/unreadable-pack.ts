import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const files = { ...skillFile(), ".primes/@notes/pack.yaml": 'name: "@notes"\nversion: 1.0.0\n' };
const source = "---\nname: notes\ndescription: Takes notes.\n---\n\n# Notes\n";

export const rule: Rule = {
  id: "input/unreadable-pack",
  severity: "warning",
  summary: "Each pack in `.primes/` has a build that can be read, or sources that compile.",
  explanation:
    "A pack that is damaged, or in a newer format, counts as not installed, so edges into it are not checked. Of a " +
    "pack whose sources have errors, the sound atoms are still used.",
  examples: {
    failing: [{ files: { ...files, ".primes/@notes/compiled/manifest.json": '{"format": 1, "atoms": [\n' } }],
    passing: [{ files: { ...files, ".primes/@notes/skills/notes/SKILL.md": source } }],
  },
};
