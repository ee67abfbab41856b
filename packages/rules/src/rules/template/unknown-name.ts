import type { Rule } from "../../rule.ts";

const CONFIG = "templates:\n  files: [skills/]\n  variables: {product: Kitchen}\n";
const repo = (body: string): Record<string, string> => ({
  "skillpress.yaml": CONFIG,
  "skills/deploy/SKILL.md": `---\nname: deploy\ndescription: Ships a release.\n---\n${body}\n`,
});

export const rule: Rule = {
  id: "template/unknown-name",
  severity: "error",
  summary: "A template names only variables, keys, filters, tags, hosts and partials that exist.",
  explanation: "A misspelt name would otherwise leave a gap in the text, or drop a block, and no one would notice.",
  examples: {
    failing: [{ files: repo("Ship {{ prodcut }}.") }],
    passing: [{ files: repo("Ship {{ product }}.") }],
  },
};
