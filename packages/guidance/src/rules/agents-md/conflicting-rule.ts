import { echoesOf } from "../../agents-md/directives.ts";
import { ruleBelow } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/conflicting-rule",
  severity: "warning",
  summary: "A scoped AGENTS.md does not contradict a file above it.",
  explanation:
    "Inheritance is additive, so an agent is given both rules. Only a plain conflict is found: the same words, asked for in one file and forbidden in the other. Which is right is for a maintainer to say.",
  advisesUnmanaged: true,
  examples: {
    failing: [
      ruleBelow("Use default exports.", "Never use default exports."),
      ruleBelow("Squash commits.", "Always squash commits.", "Don'ts"),
    ],
    passing: [
      ruleBelow("Use named exports.", "Never use default exports."),
      ruleBelow("Don't use default exports.", "Never use default exports."),
    ],
  },
  *check(guide, project) {
    for (const { own, inherited } of echoesOf(guide, project)) {
      if (own.forbids === inherited.forbids) continue;
      yield {
        at: own.at,
        message: `Needs review: "${own.text}" goes against "${inherited.text}" in ${inherited.file}.`,
        hint: "Drop one of them, or write the exception into the rule above.",
        related: [{ file: inherited.file, ...inherited.at, message: "The inherited rule." }],
      };
    }
  },
});
