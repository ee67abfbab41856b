import { provenance, withReference } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";
import { provenanceField, provenanceOf } from "../../agents-md/provenance.ts";

declare const SKILLPRESS_VERSION: string;

function numbersOf(version: string): number[] {
  return /(\d{1,9})\.(\d{1,9})\.(\d{1,9})/.exec(version)?.slice(1).map(Number) ?? [];
}

export const rule = guideRule({
  id: "agents-md/stale-provenance",
  severity: "warning",
  summary: "An AGENTS.reference.md was written with this version of Skillpress, or a later one.",
  explanation:
    "The tool's version decides freshness. A newer revision of the repo alone does not, and another tool's version cannot be compared.",
  examples: {
    failing: [
      withReference(provenance("Skillpress Version: 0.0.1")),
      withReference(provenance("Tool version: `v0.0.9`")),
    ],
    passing: [withReference(provenance()), withReference(provenance("Agentskill Version: 0.0.1"))],
  },
  *check(guide, project) {
    const reference = project.referenceOf(guide);
    const section = reference && provenanceOf(reference);
    const field = section && provenanceField(section, "Skillpress Version");
    if (!reference || !field || /agentskill/i.test(field.label + field.value)) return;
    const [recorded, current] = [numbersOf(field.value), numbersOf(SKILLPRESS_VERSION)];
    const differing = current.findIndex((number, index) => number !== recorded[index]);
    if (differing < 0 || (recorded[differing] ?? 0) > (current[differing] ?? 0)) return;
    yield {
      file: reference.path,
      at: field.at,
      message: `The provenance records version ${field.value}, and this is Skillpress ${SKILLPRESS_VERSION}.`,
      hint: "Review both files against fresh evidence, then record this version.",
    };
  },
});
