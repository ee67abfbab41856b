import { LIMITS } from "@skillpress/compiler/repo";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/too-deep",
  severity: "error",
  summary: "Quotes, lists, brackets and emphasis nest at most 100 deep.",
  explanation:
    "No written text nests so deep, and parsing it can take very long or exhaust the stack. The file's text is not " +
    "compiled.",
  examples: {
    failing: [{ files: skillFile("", `${">".repeat(LIMITS.nesting + 1)} Ship it.`) }],
    passing: [{ files: skillFile("", ">> Ship it.") }],
  },
};
