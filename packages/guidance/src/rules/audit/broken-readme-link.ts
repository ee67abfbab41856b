import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { brokenPointers } from "../../audit/pointers.ts";
import { readmeOf } from "../../audit/readme.ts";

export const rule = auditRule({
  id: "audit/broken-readme-link",
  severity: "warning",
  criterion: "readme",
  summary: "The links in a skill's README work.",
  explanation:
    "Links to files and headings are followed. Nothing is fetched, so web addresses are not judged. `audit` runs this with `--readme`.",
  examples: {
    failing: [exampleSkill({ beside: { "README.md": "See [the guide](guide.md).\n" } })],
    passing: [exampleSkill({ beside: { "README.md": "See [the skill](SKILL.md).\n" } })],
  },
  judge({ file }, { repo, readme: orAbove }) {
    const readme = readmeOf(file, repo, orAbove);
    return readme
      ? brokenPointers({ ...readme, citations: readme.citations.filter(({ type }) => type === "link") }, repo)
      : [];
  },
});
