import { FILE_START } from "@skillpress/model/diagnostic";
import { rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/unmanaged",
  severity: "note",
  summary: "An AGENTS.md has a Free Region or a signature.",
  explanation:
    "A file with neither is legacy. Whatever is found in it is a note, it is not held to the sections of the contract, and `apply` does not replace it without `--adopt`. `agents-md validate` always says so; `check` does on request.",
  offByDefault: true,
  advisesUnmanaged: true,
  examples: {
    failing: [{ files: { "AGENTS.md": "# Notes\n\nRun the tests.\n" } }],
    passing: [rootGuide(), { files: { "AGENTS.md": "## Free Region\n" } }],
  },
  *check(guide) {
    if (guide.isManaged) return;
    yield {
      at: FILE_START,
      message: "The file is unmanaged: it has no Free Region and no signature, so it gets advice only.",
      hint: "Leave it so, or have it rewritten and use `skillpress agents-md apply --adopt`.",
    };
  },
});
