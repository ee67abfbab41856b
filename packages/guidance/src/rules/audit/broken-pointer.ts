import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { brokenPointers } from "../../audit/pointers.ts";

export const rule = auditRule({
  id: "audit/broken-pointer",
  severity: "warning",
  criterion: "layering",
  summary: "A skill's links, and its paths into `references/`, `scripts/` and `assets/`, resolve.",
  explanation:
    "Detail that has been moved out is lost if the pointer to it is dead. Code blocks, placeholders and paths given as examples are left alone.",
  examples: {
    failing: [
      exampleSkill({ body: "Read `references/checklist.md` first." }),
      exampleSkill({ body: "Run `python scripts/ship.py --all`." }),
      exampleSkill({ body: "See [below](#nowhere)." }),
      exampleSkill({ body: "See [forms](FORMS.md).", beside: { "forms.md": "Text.\n" } }),
    ],
    passing: [
      exampleSkill({
        body: "Read `references/checklist.md` first.",
        beside: { "references/checklist.md": "Tag it.\n" },
      }),
      exampleSkill({ body: "Write `references/{name}.md` and `src/app.ts`." }),
    ],
  },
  judge: ({ file }, { repo }) => brokenPointers(file, repo),
});
