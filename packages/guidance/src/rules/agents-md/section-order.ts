import { SECTION_NAMES } from "../../agents-md/contract.ts";
import { quickStart, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/section-order",
  severity: "error",
  summary: "The sections of an AGENTS.md come once each, in the order of the contract.",
  explanation:
    "A reader who knows the order finds a rule without reading the rest. Any section may be left out but the Free Region. Case and apostrophes do not matter.",
  examples: {
    failing: [
      rootGuide("## Quick start\n\nRun it.\n\n## Non-negotiables\n\nBe exact."),
      rootGuide("## Quick start\n\nRun it.\n\n## QUICK START\n\nAgain."),
      rootGuide("## Further context\n\nNone."),
    ],
    passing: [
      rootGuide("## NON-NEGOTIABLES\n\nBe exact.\n\n## Quick Start\n\nRun it."),
      quickStart("```\n## Non-negotiables\n```"),
    ],
  },
  *check({ sections }) {
    let furthest = -1;
    const seen = new Set<string>();
    for (const { name, at } of sections) {
      if (!name || (name === "Free Region" && seen.has(name))) continue;
      const rank = SECTION_NAMES.indexOf(name);
      if (seen.has(name)) yield { at, message: `There is already a section "${name}".`, hint: "Merge the two." };
      else if (rank < furthest) {
        const next = SECTION_NAMES.slice(rank + 1).find((later) => seen.has(later));
        yield { at, message: `"${name}" comes after "${SECTION_NAMES[furthest]}".`, hint: `Move it above "${next}".` };
      }
      seen.add(name);
      furthest = Math.max(furthest, rank);
    }
  },
});
