import { quickStart, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

const STAND_IN = /^(?:- )?(?:tbd|todo|n\/a|none)\.?$/i;

export const rule = guideRule({
  id: "agents-md/empty-section",
  severity: "warning",
  summary: "A section without evidence is left out.",
  explanation:
    'An empty heading, or one over a stand-in such as "TBD", costs tokens and says nothing. The Free Region may be empty.',
  examples: {
    failing: [rootGuide("## Quick start"), quickStart("TBD.")],
    passing: [rootGuide()],
  },
  *check({ sections }) {
    for (const { name, heading, at, blocks } of sections) {
      if (name === "Free Region" || !blocks.every(({ source }) => STAND_IN.test(source))) continue;
      yield { at, message: `"${heading.prose}" says nothing.`, hint: "Remove the section." };
    }
  },
});
