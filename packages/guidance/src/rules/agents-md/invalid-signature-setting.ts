import { rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";
import { AGENTSKILL_CONFIG } from "../../agents-md/signing.ts";

export const rule = guideRule({
  id: "agents-md/invalid-signature-setting",
  severity: "error",
  summary: "`agentskill.toml` is valid TOML, and its `signature` is true or false.",
  explanation:
    "Otherwise nobody can tell whether files should be signed. The file is read only when `skillpress.yaml` does not say.",
  examples: {
    failing: [
      rootGuide(undefined, { "agentskill.toml": 'signature = "no"\n' }),
      rootGuide(undefined, { "agentskill.toml": "signature =\n" }),
    ],
    passing: [rootGuide(undefined, { "agentskill.toml": "signature = true\n" })],
  },
  *check(_, { signing: { fault } }) {
    if (!fault) return;
    yield {
      file: AGENTSKILL_CONFIG,
      at: fault,
      message: `${AGENTSKILL_CONFIG} cannot be used: ${fault.cause}.`,
      hint: "Write `signature = true` or `signature = false`.",
    };
  },
});
