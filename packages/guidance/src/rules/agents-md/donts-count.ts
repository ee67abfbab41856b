import { plural } from "@skillpress/model/text";
import { DONTS } from "../../agents-md/contract.ts";
import { itemsOf } from "../../agents-md/document.ts";
import { rootGuide } from "../../agents-md/example-files.ts";
import { sectionOf } from "../../agents-md/guide.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

const donts = (count: number) =>
  rootGuide(`## Don'ts\n${Array.from({ length: count }, (_, index) => `\n- Don't skip step ${index + 1}.`).join("")}`);

export const rule = guideRule({
  id: "agents-md/donts-count",
  severity: "error",
  summary: "Don'ts is a list of 3 to 7 items.",
  explanation: "Fewer belong under Non-negotiables, and more are not remembered. Nested items do not count.",
  examples: {
    failing: [donts(2), donts(8), rootGuide("## DON’TS\n\nNever guess.")],
    passing: [
      donts(3),
      donts(7),
      rootGuide("## Don'ts\n\n- One.\n- Two.\n- Three:\n  - a\n  - b\n  - c\n  - d\n  - e"),
    ],
  },
  *check(guide) {
    const section = sectionOf(guide, "Don'ts");
    if (!section) return;
    const count = itemsOf(section).length;
    if (count >= DONTS.least && count <= DONTS.most) return;
    yield {
      at: section.at,
      message: `Don'ts has ${plural(count, "item")}, and should have ${DONTS.least} to ${DONTS.most}.`,
      hint:
        count > DONTS.most
          ? "Keep the mistakes that cost the most."
          : "Add those that the repo gives evidence for, or move these to Non-negotiables.",
    };
  },
});
