import { methodFile, termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "graph/invalid-edge",
  severity: "error",
  summary: "Each entry of a typed atom's `relationships` has a label and a target.",
  explanation:
    "An entry that lacks either makes no edge. For an edge with no label, use `related`. Outside typed atoms the " +
    "key may mean something else, and is left alone.",
  examples: {
    failing: [{ files: { ...methodFile('relationships: [{target: "@ops/canary"}]'), ...termFile() } }],
    passing: [
      { files: { ...methodFile('relationships: [{label: starts with, target: "@ops/canary"}]'), ...termFile() } },
    ],
  },
};
