import { didYouMean } from "@skillpress/model/suggest";
import { SECTION_NAMES } from "../../agents-md/contract.ts";
import { quickStart, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/unknown-section",
  severity: "warning",
  summary: "Each `##` section of an AGENTS.md is one that the contract names.",
  explanation: "Subsections are free, and so are the headings that maintainers put in the Free Region.",
  examples: {
    failing: [rootGuide("## Deployment\n\nPush a tag.")],
    passing: [
      quickStart("### Deployment\n\nPush a tag."),
      rootGuide("## Don’ts\n\n- One.\n- Two.\n- Three."),
      { files: { "AGENTS.md": "## Free Region\n\n## Our notes\n" } },
    ],
  },
  *check({ sections }) {
    for (const { name, heading, at } of sections) {
      if (name) continue;
      yield {
        at,
        message: `"${heading.prose}" is not a section of the contract.`,
        hint:
          didYouMean(heading.prose, SECTION_NAMES) ??
          "Make it a `###` part of the section that fits, or move it to AGENTS.reference.md.",
      };
    }
  },
});
