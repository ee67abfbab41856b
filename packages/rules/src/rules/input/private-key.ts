import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/private-key",
  severity: "warning",
  summary: "No compiled file holds a private key.",
  explanation:
    "Compiled text is published and given to models. Replace the key with a placeholder, and revoke it if it is " +
    "real. A header with no key under it is left alone.",
  examples: {
    failing: [
      {
        files: skillFile(
          "",
          `-----BEGIN PRIVATE KEY-----\n${"A".repeat(64)}\n${"A".repeat(64)}\n-----END PRIVATE KEY-----`,
        ),
      },
    ],
    passing: [{ files: skillFile("", "Read the signing key from `$SIGNING_KEY`.") }],
  },
};
