import type { Rule } from "../../rule.ts";

const term = (tags: string): Record<string, string> => ({
  "primes/sources/canary.prime": `term Canary {\n  description: "What a canary is."\n  definition: "A release to a few users."\n  ${tags}\n}\n`,
});

export const rule: Rule = {
  id: "prime/repeated-field",
  severity: "warning",
  summary: "An atom or mapping in a `.prime` file gives each field once.",
  explanation: "The last value wins, so the earlier one is in no projection, and its edges are lost.",
  examples: {
    failing: [{ files: term("tags: [release]\n  tags: [risk]") }],
    passing: [{ files: term("tags: [release, risk]") }],
  },
};
