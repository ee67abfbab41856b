import { rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/unwanted-signature",
  severity: "warning",
  summary: "An AGENTS.md has no signature where signatures are off.",
  explanation: "The next `apply` removes it.",
  examples: {
    failing: [rootGuide(undefined, { "agentskill.toml": "signature = false\n" })],
    passing: [rootGuide(), rootGuide(undefined, { "agentskill.toml": "[other]\nsignature = false\n" })],
  },
  *check({ signatureLine }, { signing }) {
    if (!signatureLine || signing.wanted !== false) return;
    yield {
      at: { line: signatureLine, column: 1 },
      message: `The file is signed, but ${signing.source} turns signatures off.`,
      hint: "Remove the rule and the quote below it.",
    };
  },
});
