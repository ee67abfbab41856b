import { anyFile, skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/missing-description",
  severity: "warning",
  summary: "A skill, agent or typed atom has a description.",
  explanation:
    "Hosts choose skills and agents by their descriptions. Skillpress draws one from the text for its own index, " +
    "but a host does not see that one.",
  examples: {
    failing: [{ files: anyFile("skills/deploy/SKILL.md", "name: deploy", "Ship it.") }],
    passing: [{ files: skillFile() }],
  },
};
