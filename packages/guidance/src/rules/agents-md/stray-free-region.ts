import { startOf } from "../../agents-md/document.ts";
import { quickStart, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";
import { SIGNATURE } from "../../agents-md/signature.ts";

export const rule = guideRule({
  id: "agents-md/stray-free-region",
  severity: "error",
  summary: "There is only one Free Region, and its heading is at level 2.",
  explanation: "Otherwise nobody can tell which text is the maintainers', and `apply` will not touch the file.",
  examples: {
    failing: [rootGuide("## Free Region\n\nOurs."), { files: { "AGENTS.md": `### Free Region\n\n${SIGNATURE}` } }],
    passing: [rootGuide(), quickStart("```md\n## Free Region\n```")],
  },
  *check({ freeHeadings, freeRegion }) {
    for (const heading of freeHeadings) {
      const at = startOf(heading);
      if (at.line === freeRegion?.[0]) continue;
      yield freeRegion
        ? { at, message: `There is already a Free Region, on line ${freeRegion[0]}.`, hint: "Merge the two." }
        : { at, message: `The Free Region's heading is at level ${heading.depth}.`, hint: "Write `## Free Region`." };
    }
  },
});
