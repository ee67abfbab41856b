import { managed, quickStart } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/unreadable",
  severity: "error",
  summary: "An AGENTS.md is text that can be parsed.",
  explanation: "It must be UTF-8 or UTF-16, and within the limits on size and nesting that all Markdown has.",
  advisesUnmanaged: true,
  examples: {
    failing: [{ files: { "AGENTS.md": Buffer.from(managed("## Quick start\n\nCafé."), "latin1") } }],
    passing: [quickStart("Café."), { files: { "AGENTS.md": Buffer.from(`\ufeff${managed()}`, "utf16le") } }],
  },
  *check({ fault }) {
    if (fault) yield { at: fault, message: fault.message, hint: fault.hint };
  },
});
