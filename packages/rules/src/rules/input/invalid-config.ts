import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/invalid-config",
  severity: "error",
  summary: "`skillpress.yaml` is valid YAML, and each value has the right type and range.",
  explanation:
    "A value at fault is not applied, so the result would differ from what was asked for. The other keys still " +
    "apply, unless the file cannot be read at all.",
  examples: {
    failing: [{ files: { ...skillFile(), "skillpress.yaml": "budgets:\n  core: plenty\n" } }],
    passing: [{ files: { ...skillFile(), "skillpress.yaml": "budgets:\n  core: 300\n" } }],
  },
};
