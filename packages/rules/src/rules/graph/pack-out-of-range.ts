import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const files = {
  ...skillFile(),
  ".primes/@notes/pack.yaml": 'name: "@notes"\nversion: 1.2.0\n',
  ".primes/@notes/skills/notes/SKILL.md": "---\nname: notes\ndescription: Takes notes.\n---\n\n# Notes\n",
};

export const rule: Rule = {
  id: "graph/pack-out-of-range",
  severity: "warning",
  summary: "An installed pack has a version that `dependencies` allows.",
  explanation:
    "Edges and contracts are checked against what is installed. Whoever installs your pack gets a version in the " +
    "range, where they may not hold.",
  examples: {
    failing: [{ files: { ...files, "skillpress.yaml": 'dependencies:\n  "@notes": ^2.0.0\n' } }],
    passing: [{ files: { ...files, "skillpress.yaml": 'dependencies:\n  "@notes": ^1.0.0\n' } }],
  },
};
