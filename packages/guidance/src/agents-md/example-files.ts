/** Builders for the small repos in the examples of the `agents-md` rules. */
import type { Example } from "@skillpress/rules/rule";
import { SIGNATURE } from "./signature.ts";

/** A managed file with these sections above its Free Region. */
export function managed(sections = "## Quick start\n\nRead the tests first."): string {
  return `${sections}\n\n## Free Region\n\n${SIGNATURE}`;
}

export function rootGuide(sections?: string, others: Example["files"] = {}): Example {
  return { files: { "AGENTS.md": managed(sections), ...others } };
}

export function quickStart(text: string, others?: Example["files"]): Example {
  return rootGuide(`## Quick start\n\n${text}`, others);
}

export function scopeSection(path = "api", parent = ".", inheritance = "additive"): string {
  return `## Scope\n\n- Path: ${path}\n- Parent: ${parent}\n- Inheritance: ${inheritance}`;
}

/** A root file and one in `api/`. */
export function scopedGuide(sections: string, rootSections?: string): Example {
  return rootGuide(rootSections, { "api/AGENTS.md": managed(sections) });
}

/** A rule in `api/`, below one at the root. */
export function ruleBelow(scoped: string, root: string, title = "Non-negotiables"): Example {
  return scopedGuide(`## ${title}\n\n- ${scoped}`, `## Non-negotiables\n\n- ${root}`);
}

export function provenance(version = "Skillpress Version: 99.0.0"): string {
  const fields = [
    version,
    "Evidence Schema Version: 1",
    "Repository Revision: 4f2a9c1",
    "Configuration: default",
    "Confirmed Decisions: None.",
    "Open Uncertainty: None.",
  ];
  return `## Provenance And Decisions\n\n${fields.map((field) => `- ${field}\n`).join("")}`;
}

export function withReference(reference: string): Example {
  return quickStart("See [the reference](AGENTS.reference.md).", { "AGENTS.reference.md": reference });
}

/** A section of about this many tokens. */
export function fillerSection(tokens: number): string {
  return `## Quick start\n\n${"Keep it short.\n".repeat(tokens / 4).trimEnd()}`;
}
