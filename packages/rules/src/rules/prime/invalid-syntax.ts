import type { Rule } from "../../rule.ts";

const term = (definition: string): Record<string, string> => ({
  "primes/sources/canary.prime": `term Canary {\n  description: "What a canary is."\n  definition: ${definition}\n}\n`,
});

export const rule: Rule = {
  id: "prime/invalid-syntax",
  severity: "error",
  summary: "A `.prime` file is a series of `kind Name { field: value }`, with every quote and bracket closed.",
  explanation:
    "What cannot be read would be missing from the atom. Reading carries on at the next field or atom, so one run " +
    "reports every fault.",
  examples: {
    failing: [{ files: term('"A release to a few users.') }],
    passing: [{ files: term('"A release to a few users."') }],
  },
};
