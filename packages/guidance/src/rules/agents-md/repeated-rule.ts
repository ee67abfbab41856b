import { echoesOf } from "../../agents-md/directives.ts";
import { ruleBelow } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/repeated-rule",
  severity: "warning",
  summary: "A scoped AGENTS.md does not repeat a rule from a file above it.",
  explanation:
    "Both files are loaded, and two copies come to differ. List items and sentences are compared by their words, whatever their case, punctuation and emphasis.",
  advisesUnmanaged: true,
  examples: {
    failing: [
      ruleBelow("Never log secrets.", "Never log secrets."),
      ruleBelow("Do not log **secrets**", "Be exact. Never log secrets."),
      ruleBelow("不要记录密钥。", "禁止记录密钥。"),
    ],
    passing: [ruleBelow("Never log requests.", "Never log secrets."), ruleBelow("Log secrets.", "Never log secrets.")],
  },
  *check(guide, project) {
    for (const { own, inherited } of echoesOf(guide, project)) {
      if (own.forbids !== inherited.forbids) continue;
      yield {
        at: own.at,
        message: `"${own.text}" repeats a rule that ${inherited.file} owns.`,
        hint: "Remove it here. It is inherited.",
        related: [{ file: inherited.file, ...inherited.at, message: "The owner." }],
      };
    }
  },
});
