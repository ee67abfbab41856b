import { termFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "atom/invalid-id",
  severity: "error",
  summary: "An explicit `id` has the form `@scope/name`, and is safe as a path.",
  explanation:
    "An id names the atom's folder in the build, so it must be a valid folder name on every system. An id with no " +
    "scope is given the file's own.",
  examples: {
    failing: [{ files: termFile("", { id: "@ops/../canary" }) }],
    passing: [{ files: termFile() }],
  },
};
