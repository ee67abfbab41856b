import { termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/unknown-kind",
  severity: "warning",
  summary: "A typed atom's `kind` is one of the 28 kinds.",
  explanation:
    "With any other kind the file is compiled as a plain document. Files that use `kind` for something else, such " +
    "as Kubernetes manifests, are left alone.",
  examples: {
    failing: [{ files: termFile("", { kind: "trem" }) }],
    passing: [{ files: termFile() }],
  },
};
