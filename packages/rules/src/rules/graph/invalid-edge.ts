import { anyFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/invalid-edge",
  severity: "error",
  summary: "Each entry of a typed atom's `relationships` has a label and a target.",
  explanation:
    "An entry that lacks either makes no edge. For an edge with no label, use `related`. Outside typed atoms the " +
    "key may mean something else, and is left alone.",
  examples: {
    failing: [
      {
        files: {
          ...anyFile(
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]\nrelationships: [{target: "@ops/canary"}]',
          ),
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.',
          ),
        },
      },
    ],
    passing: [
      {
        files: {
          ...anyFile(
            "atoms/release.md",
            'id: "@ops/release"\nkind: method\ndescription: How to release.\nsteps: [Build, Ship]\nrelationships: [{label: starts with, target: "@ops/canary"}]',
          ),
          ...anyFile(
            "atoms/canary.md",
            'id: "@ops/canary"\nkind: term\ndescription: What a canary is.\ndefinition: A release to a few users.',
          ),
        },
      },
    ],
  },
};
