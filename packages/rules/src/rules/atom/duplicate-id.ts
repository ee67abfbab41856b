import { anyFile, termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const pilotFile = (id: string): Record<string, string> =>
  anyFile(
    "atoms/pilot.md",
    `id: "${id}"\nkind: term\ndescription: What a pilot is.\ndefinition: A trial with one team.`,
  );

export const rule: Rule = {
  id: "atom/duplicate-id",
  severity: "error",
  summary: "No two atoms declare the same id.",
  explanation:
    "A reference could mean either. Ids that differ only in letter case clash too, since they would share a folder " +
    "on macOS and Windows.",
  examples: {
    failing: [{ files: { ...termFile(), ...pilotFile("@ops/canary") } }],
    passing: [{ files: { ...termFile(), ...pilotFile("@ops/pilot") } }],
  },
};
