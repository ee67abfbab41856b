import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "input/unreadable-manifest",
  severity: "warning",
  summary: "The root's `pack.yaml`, `plugin.json` and `package.json` can be read.",
  explanation:
    "The pack takes its name, version, description and licence from these files. One that cannot be read is passed " +
    "over, which may change every id.",
  examples: {
    failing: [{ files: { "package.json": '{"name": "ops"\n' } }],
    passing: [{ files: { "package.json": '{"name": "ops"}\n' } }],
  },
};
