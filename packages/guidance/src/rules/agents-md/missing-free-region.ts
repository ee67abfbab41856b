import { FILE_START } from "@skillpress/model/diagnostic";
import { rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";
import { SIGNATURE } from "../../agents-md/signature.ts";

export const rule = guideRule({
  id: "agents-md/missing-free-region",
  severity: "error",
  summary: "A managed AGENTS.md has a `## Free Region`.",
  explanation:
    "It is where maintainers write, and the only part that survives an update. A heading inside a fence or a quote does not count.",
  examples: {
    failing: [
      { files: { "AGENTS.md": `## Quick start\n\nRun it.\n\n${SIGNATURE}` } },
      { files: { "AGENTS.md": `~~~\n## Free Region\n~~~\n\n${SIGNATURE}` } },
    ],
    passing: [rootGuide(), { files: { "AGENTS.md": `## FREE REGION\n\n${SIGNATURE}` } }],
  },
  *check({ freeHeadings, isParsed }) {
    if (freeHeadings.length > 0 || !isParsed) return;
    yield {
      at: FILE_START,
      message: "The file has no Free Region.",
      hint: "Add `## Free Region` above Further context and the signature. It may be empty.",
    };
  },
});
