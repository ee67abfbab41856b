import { FILE_START } from "@skillpress/model/diagnostic";
import { listWords } from "@skillpress/model/text";
import { provenance, withReference } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";
import { isRecorded, PROVENANCE_LABELS, PROVENANCE_TITLE, provenanceOf } from "../../agents-md/provenance.ts";

export const rule = guideRule({
  id: "agents-md/missing-provenance",
  severity: "error",
  summary: "An AGENTS.reference.md has a complete `## Provenance And Decisions` section.",
  explanation:
    "It records the version of the tool, the version of the evidence schema, the revision, where the configuration came from, confirmed decisions and open uncertainty, each as `- Label: value`.",
  examples: {
    failing: [withReference("# Reference\n"), withReference(provenance("Author: a model"))],
    passing: [withReference(provenance()), withReference(provenance("**Agentskill version**: `2.1.0`"))],
  },
  *check(guide, project) {
    const reference = project.referenceOf(guide);
    if (!reference) return;
    const section = provenanceOf(reference);
    const lacking = PROVENANCE_LABELS.filter((label) => !section || !isRecorded(section, label));
    if (lacking.length === 0) return;
    yield {
      file: reference.path,
      at: section?.at ?? FILE_START,
      message: section
        ? `The provenance lacks ${listWords(lacking, "and")}.`
        : `The file has no \`## ${PROVENANCE_TITLE}\` section.`,
      hint: `Add a \`- Label: value\` line for ${listWords(lacking, "and")}. \`skillpress agents-md evidence\` gives the facts.`,
    };
  },
});
