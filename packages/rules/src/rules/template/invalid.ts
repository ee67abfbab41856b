import type { Rule } from "../../rule.ts";

const repo = (body: string): Record<string, string> => ({
  "skillpress.yaml": "templates:\n  files: [skills/]\n",
  "skills/deploy/SKILL.md": `---\nname: deploy\ndescription: Ships a release.\n---\n${body}\n`,
});

export const rule: Rule = {
  id: "template/invalid",
  severity: "error",
  summary: "A template can be rendered.",
  explanation:
    "Its blocks are closed, its patterns match files, and it stays within the limits of time and size. " +
    "`generate` also reports here a region whose markers are missing or out of order.",
  examples: {
    failing: [{ files: repo("{% host codex %}Ask in chat.") }],
    passing: [{ files: repo("{% host codex %}Ask in chat.{% endhost %}") }],
  },
};
