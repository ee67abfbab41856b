import { FILE_START } from "@skillpress/model/diagnostic";
import { listWords } from "@skillpress/model/text";
import { titleKey } from "../../agents-md/contract.ts";
import { fieldsOf } from "../../agents-md/document.ts";
import { rootGuide, scopedGuide, scopeSection } from "../../agents-md/example-files.ts";
import { sectionOf } from "../../agents-md/guide.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/missing-scope",
  severity: "error",
  summary: "An AGENTS.md below the root has a `## Scope` section with Path, Parent and Inheritance.",
  explanation: "It tells an agent that reads the file alone where it holds, and what else to read.",
  examples: {
    failing: [scopedGuide("## Quick start\n\nRun it."), scopedGuide("## Scope\n\n- Path: api")],
    passing: [scopedGuide(scopeSection()), rootGuide()],
  },
  *check(guide, project) {
    if (guide.folder === "") return;
    const section = sectionOf(guide, "Scope");
    const given = new Set(section && fieldsOf(section).map(({ label }) => titleKey(label)));
    const wanted = {
      Path: guide.folder,
      Parent: project.guidesAbove(guide.folder)[0]?.folder || ".",
      Inheritance: "additive",
    };
    const lacking = Object.entries(wanted).filter(([label]) => !given.has(titleKey(label)));
    if (lacking.length === 0) return;
    yield {
      at: section?.at ?? FILE_START,
      message: section
        ? `Scope lacks ${listWords(
            lacking.map(([label]) => label),
            "and",
          )}.`
        : "The file is below the root, and has no `## Scope` section.",
      hint: `Write under \`## Scope\`:${lacking.map(([label, value]) => `\n- ${label}: ${value}`).join("")}`,
    };
  },
});
