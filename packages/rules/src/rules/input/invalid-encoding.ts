import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/invalid-encoding",
  severity: "error",
  summary: "A Markdown file is valid UTF-8.",
  explanation:
    "Bytes in another encoding cannot be read without guessing, and a wrong guess changes the text. The example is " +
    "`Caf\u00e9` in Latin-1, then in UTF-8.",
  examples: {
    failing: [{ files: { "skills/deploy/SKILL.md": Buffer.from("Café\n", "latin1") } }],
    passing: [{ files: { "skills/deploy/SKILL.md": Buffer.from("Café\n", "utf8") } }],
  },
};
