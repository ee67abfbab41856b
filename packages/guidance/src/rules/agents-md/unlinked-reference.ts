import { FILE_START } from "@skillpress/model/diagnostic";
import { REFERENCE_FILE } from "../../agents-md/contract.ts";
import { provenance, quickStart, rootGuide, withReference } from "../../agents-md/example-files.ts";
import { sectionOf } from "../../agents-md/guide.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";
import { linksOf } from "../../agents-md/links.ts";

export const rule = guideRule({
  id: "agents-md/unlinked-reference",
  severity: "error",
  summary: "An AGENTS.reference.md is linked from the AGENTS.md beside it.",
  explanation: "No host loads it, so without a link no agent reads it.",
  examples: {
    failing: [
      rootGuide(undefined, { "AGENTS.reference.md": provenance() }),
      quickStart("See `AGENTS.reference.md`.", { "AGENTS.reference.md": provenance() }),
    ],
    passing: [withReference(provenance()), rootGuide()],
  },
  *check(guide, project) {
    const reference = project.referenceOf(guide);
    if (!reference || linksOf(guide).some(({ path }) => path === reference.path)) return;
    yield {
      at: sectionOf(guide, "Further context")?.at ?? FILE_START,
      message: `Nothing here links to ${reference.path}.`,
      hint: `Add [${REFERENCE_FILE}](${REFERENCE_FILE}) under Further context.`,
    };
  },
});
