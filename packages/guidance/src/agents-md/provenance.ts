import { titleKey } from "./contract.ts";
import { type Document, type Field, fieldsOf, type Section, sectionsOf } from "./document.ts";

/** Each label that we ask for, and the ways of writing it that we take. */
const LABELS = {
  "Skillpress Version": /^(?!.*schema).*version/i,
  "Evidence Schema Version": /schema/i,
  "Repository Revision": /revision|commit/i,
  Configuration: /config/i,
  "Confirmed Decisions": /decision/i,
  "Open Uncertainty": /uncertain/i,
} as const;

type ProvenanceLabel = keyof typeof LABELS;
export const PROVENANCE_LABELS = Object.keys(LABELS) as ProvenanceLabel[];
export const PROVENANCE_TITLE = "Provenance And Decisions";

export function provenanceOf({ blocks }: Document): Section | undefined {
  return sectionsOf(blocks).find(({ heading }) => titleKey(heading.prose) === titleKey(PROVENANCE_TITLE));
}

export function provenanceField(section: Section, wanted: ProvenanceLabel): Field | undefined {
  return fieldsOf(section).find(({ label }) => LABELS[wanted].test(label));
}

/** Decisions and uncertainty may be lists, under a label or a heading of their own. */
export function isRecorded(section: Section, label: ProvenanceLabel): boolean {
  const field = provenanceField(section, label);
  if (label !== "Confirmed Decisions" && label !== "Open Uncertainty") return Boolean(field?.value);
  return (
    field !== undefined || section.blocks.some((block) => block.type === "heading" && LABELS[label].test(block.prose))
  );
}
